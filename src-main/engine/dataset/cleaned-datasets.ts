import { setupAfter } from "../../../src-shared/clean/recipe.ts";
import type { Setup } from "../../../src-shared/schema/setup.ts";
import type { Database } from "../db/database.ts";
import type { JobOptions } from "../db/job.ts";
import { RowSupply } from "../table/row-supply.ts";
import type { Cleaner } from "./cleaner.ts";

/** The datasets of a source's cleaned rows, by fingerprint. Only the latest keeps its rows; another makes them again when asked. */
export class CleanedDatasets<Cleaned extends { release(): Promise<void> }> {
  private readonly made = new Map<string, Cleaned>();

  constructor(
    private readonly database: Database,
    private readonly make: (supply: RowSupply) => Cleaned,
  ) {}

  async open(
    cleaner: Cleaner,
    setup: Setup,
    options?: JobOptions,
  ): Promise<{ dataset: Cleaned; setup: Setup }> {
    const source = await cleaner.source(setup, options);
    const { fingerprint } = source.description;
    const dataset =
      this.made.get(fingerprint) ??
      this.make(new RowSupply(this.database, () => Promise.resolve(source), { rows: Infinity, copies: 0 }));
    this.made.set(fingerprint, dataset);
    await this.release(dataset);
    return { dataset, setup: setupAfter(setup) };
  }

  get(fingerprint: string): Cleaned | undefined {
    return this.made.get(fingerprint);
  }

  all(): Cleaned[] {
    return [...this.made.values()];
  }

  async release(but?: Cleaned): Promise<void> {
    for (const dataset of this.made.values()) if (dataset !== but) await dataset.release();
  }
}
