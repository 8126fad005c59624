import { AssayError } from "../../../src-shared/assay-error.ts";
import type { Params } from "../../../src-shared/ipc/contract.ts";
import type { Preview } from "../../../src-shared/schema/read-plan.ts";
import type { JobOptions } from "../../engine/db/job.ts";
import { Dataset } from "../../engine/session/dataset.ts";
import type { OpenSource } from "./messages.ts";

/** The window's one dataset. After a restart only its source is known, and it opens again when first needed. */
export class CurrentDataset {
  source: OpenSource | null = null;
  /** Null until it is open in this process. */
  dataset: Dataset | null = null;
  private lastChange: Promise<unknown> = Promise.resolve();

  constructor(private readonly onOpened: (source: OpenSource) => void) {}

  /** The dataset before it stays until the new one has shown its first rows. */
  open({ locations, read }: Params<"dataset.open">, job: JobOptions): Promise<Preview> {
    return this.inTurn(async () => {
      const next = await Dataset.open(locations, { read }, job);
      let preview: Preview;
      try {
        preview = await next.preview(read, job);
        job.signal?.throwIfAborted();
      } catch (error) {
        await next.close();
        throw error;
      }
      const previous = this.dataset;
      this.dataset = next;
      this.source = { locations, read, paths: next.paths };
      this.onOpened(this.source);
      await previous?.close();
      return preview;
    });
  }

  async get(job: JobOptions): Promise<Dataset> {
    return (
      this.dataset ??
      this.inTurn(async () => {
        if (!this.source) throw new AssayError("bad-request", "No dataset is open. Use File > Open.");
        return (this.dataset ??= await Dataset.open(this.source.locations, { read: this.source.read }, job));
      })
    );
  }

  /** Opens go one at a time, so that a slow one never replaces a later one. */
  private inTurn<T>(change: () => Promise<T>): Promise<T> {
    const result = this.lastChange.then(change);
    this.lastChange = result.catch(() => undefined);
    return result;
  }
}
