import { AssayError } from "../../../src-shared/assay-error.ts";
import { parsePart } from "../../../src-shared/linkage/rule-parts.ts";
import { chosenSettings, fullSettings } from "../../../src-shared/linkage/settings.ts";
import type { RulePart } from "../../../src-shared/schema/blocking.ts";
import type { Linkage, LinkageOptions } from "../../../src-shared/schema/linkage.ts";
import type { Setup } from "../../../src-shared/schema/setup.ts";
import { filterSettings } from "../../../src-shared/segments/time-filters.ts";
import type { Job } from "../db/job.ts";
import { findColumn } from "../rows/table.ts";
import { rowsSetup } from "../session/drill-down.ts";
import type { Lease } from "../session/row-cache.ts";
import type { RowsRead } from "../session/read-rows.ts";
import type { RowSupply } from "../session/row-supply.ts";
import { refuse, type Runs } from "../session/runs.ts";
import { canonical } from "../session/setup-keys.ts";
import { unknownColumns } from "../session/setup-check.ts";
import type { SourceColumn } from "../sources/source.ts";
import { countRules } from "./count-rules.ts";
import { countFields } from "./field-counts.ts";
import { measureColumns, type ColumnFigures } from "./measure-columns.ts";
import { suggestRules } from "./suggest-rules.ts";
import type { LinkageRows } from "./written-values.ts";

const MOST_REMEMBERED = 50;

/** Sizes a source up for linkage. Each part of a result is remembered, so a changed rule recounts no column. */
export class Linkages {
  private readonly remembered = new Map<string, unknown>();

  constructor(
    private readonly supply: RowSupply,
    private readonly runs: Runs,
  ) {}

  async measure(job: Job, given: Setup, options: LinkageOptions): Promise<Linkage> {
    const linkage = chosenSettings(given.linkage, options);
    const settings = fullSettings({ ...options, ...linkage });
    const { blocks, budget, quantiles, maxValues, missingThreshold } = settings;
    const { read, sample, scope } = rowsSetup(given);
    const setup: Setup = { read, sample, scope, ...filterSettings(given) };

    const { opened, plan } = await this.runs.prepare(job, setup);
    const { source } = opened;
    const named = new Set(
      parseRules(blocks, source.columns).flatMap((rule) => rule.map(({ column }) => column)),
    );
    refuse([...plan.problems, ...unknownColumns({ source }, "linkage.blocks", [...named])]);

    const tidy = new Set<string>();
    const held: { lease?: Lease } = {};
    const rowsKey = (): string => this.supply.key(opened.fingerprint, setup);
    const part = async <T>(inputs: unknown[], count: (rows: LinkageRows) => Promise<T>): Promise<T> => {
      const key = (): string => rowsKey() + canonical(inputs);
      if (this.remembered.has(key())) return this.remembered.get(key()) as T;
      if (options.allowRead === false && !held.lease && !this.supply.cache.peek(rowsKey()))
        throw new AssayError("needs-read", "These rows are not kept, so counting them reads the source.");
      held.lease ??= await this.supply.lease(job, opened, setup);
      const result = await count({ ...held.lease.rows, tidy });
      if (!held.lease.rows.inMemory) await opened.assertUnchanged();
      return this.remember(key(), result);
    };
    const described = (figures: ColumnFigures): Linkage => ({
      ...{ format: "assay-linkage", version: 1, source: source.description, setup: { ...setup, linkage } },
      ...{ quantiles, missingThreshold, ...figures, blocks: [], suggestions: [] },
    });

    try {
      const figures = await part(["columns", quantiles, maxValues, missingThreshold], async (rows) => {
        if (rows.count === 0) refuse((await this.runs.prepare(job, setup)).plan.problems);
        const names = new Set([...source.columns, ...rows.columns].map(({ name }) => name));
        return measureColumns(job, rows, [...names], settings, (soFar) => options.onStep?.(described(soFar)));
      });
      const result = described(figures);
      const { expectColumns: expected } = options;
      if (expected !== undefined)
        result.fieldCounts = await part(["fields", expected], (rows) =>
          countFields(job, source, rows, expected),
        );
      if (figures.run.precision === "sampled") return result;
      if (blocks.length > 0)
        result.blocks = await part(["rules", blocks], (rows) =>
          countRules(job, rows, readableRules(blocks, rows)),
        );
      if (budget !== undefined)
        result.suggestions = await part(["budget", budget], (rows) =>
          suggestRules(job, rows, figures.columns, budget),
        );
      return result;
    } finally {
      await held.lease?.done();
    }
  }

  private remember<T>(key: string, result: T): T {
    this.remembered.set(key, result);
    for (const oldest of this.remembered.keys())
      if (this.remembered.size > MOST_REMEMBERED) this.remembered.delete(oldest);
    return result;
  }
}

function parseRules(blocks: string[][], columns: readonly SourceColumn[]): RulePart[][] {
  const names = columns.map(({ name }) => name);
  return blocks.map((rule) => rule.map((text) => parsePart(text, names)));
}

/** Only a full read shows every key of a JSON file, and every column that is damaged. */
function readableRules(blocks: string[][], { columns, unreadable }: RowsRead): RulePart[][] {
  const rules = parseRules(blocks, columns);
  for (const { column } of rules.flat()) {
    if (unreadable.has(findColumn(columns, column).name))
      throw new AssayError("bad-source", `"${column}" cannot be read. Take it out of the blocking rules.`);
  }
  return rules;
}
