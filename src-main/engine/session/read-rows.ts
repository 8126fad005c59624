import type { Precision } from "../../../src-shared/schema/report.ts";
import type { Setup } from "../../../src-shared/schema/setup.ts";
import { allSettled } from "../db/all-settled.ts";
import type { Job } from "../db/job.ts";
import { quoteName } from "../db/sql.ts";
import { typeColumn, type StoredRows } from "../measure/frequencies.ts";
import { reasonUnavailable, type RowsToMeasure } from "../measure/measure-table.ts";
import { findColumn, type TableColumn } from "../rows/table.ts";
import type { SourceCounts } from "../segments/source-counts.ts";
import {
  FILE_INDEX,
  ROW_NUMBER,
  type Source,
  type SourceColumn,
  type SourceRows,
} from "../sources/source.ts";
import { drawnAhead, sampleQuery, stratumSql } from "./draw-sample.ts";
import type { ReadSteps } from "./read-steps.ts";
import { activeFilters, chosenColumns, scopeCondition } from "./scope.ts";

/** The rows that a run measures and that its drill-downs open. */
export interface RowsRead
  extends RowsToMeasure, Pick<SourceRows, "structure" | "malformed" | "totals" | "notes"> {
  /** Those of `stored`. A sample holds only the chosen ones. */
  columns: SourceColumn[];
  /** The rows in scope; null when the read stopped before their end. */
  total: number | null;
  passedOver: number;
  precision: Exclude<Precision, "metadata">;
  /** Whether the row numbers are exactly 1 to `count`. */
  unbroken: boolean;
  /** For a sample, what is known of all the rows in scope. */
  sourceCounts: SourceCounts;
  tables: string[];
}

/** What an earlier read of the same rows found about their columns. */
export type Learnt = Pick<RowsRead, "readings" | "unreadable">;

export function nothingLearnt(): Learnt {
  return { readings: new Map(), unreadable: new Map() };
}

export async function readRows(
  job: Job,
  source: Source,
  setup: Setup,
  steps: ReadSteps,
  { readings, unreadable }: Learnt,
): Promise<RowsRead> {
  job.startStage("Reading", true);
  const found = await source.read(job, {
    files: steps.files,
    limit: steps.limit,
    onlyFirst: drawnAhead(setup, steps),
  });
  const tables = [...found.tables];
  try {
    const whole = {
      stored: found.relation,
      readOptions: setup.read ?? {},
      read: source.description.read,
      readings,
      unreadable,
    };
    const rows = await narrow(job, found, whole, setup, steps, tables);
    // Once its rows are copied, the loaded source is of no more use.
    const needed = [rows.stored, found.malformed, ...rows.sourceCounts.texts.values()];
    // With partition columns, the totals are a query over their table.
    const spent = tables.filter((table) => !needed.includes(table) && !found.totals?.includes(table));
    if (rows.stored === found.relation) return { ...rows, tables };
    await job.drop(spent);
    return { ...rows, tables: tables.filter((table) => !spent.includes(table)) };
  } catch (error) {
    await job.drop(tables);
    throw error;
  }
}

async function narrow(
  job: Job,
  found: SourceRows,
  whole: StoredRows & Learnt,
  setup: Setup,
  { sample, knownRows, copies, countsWhileSampling }: ReadSteps,
  tables: string[],
): Promise<Omit<RowsRead, "tables">> {
  const typed = (name: string): Promise<TableColumn> =>
    typeColumn(job, whole, findColumn(found.columns, name));
  const { condition, relation } = await rowsInScope(found.relation, setup, typed);
  const chosen = chosenColumns(setup, found.columns);
  const sampling = sample.method !== "all";
  const countInScope = async (): Promise<number> =>
    knownRows ??
    (condition === null
      ? found.rowCount
      : (await job.one<{ n: number }>(`SELECT count(*) AS n FROM ${relation}`)).n);

  const seen = sampling ? await countInScope() : null;
  const sampled = seen !== null && seen > sample.rows;
  const columns = sampled ? chosen : found.columns;
  const copied = sampled || (found.loaded ? condition !== null : copies);
  const stored = copied ? job.database.newName("rows") : relation;
  const sourceCounts: SourceCounts = { bySegment: new Map(), texts: new Map() };
  if (sampled && countsWhileSampling && setup.grain) {
    const { countSource } = await import("../segments/source-counts.ts");
    await countSource(job, { relation, typed, columns: chosen.length }, setup, { sourceCounts, tables });
  }
  let count: number;
  if (copied) {
    tables.push(stored);
    job.startStage(sampled ? "Drawing the sample" : "Reading", !found.loaded);
    const stratum =
      sample.method === "equal-per-value"
        ? stratumSql(await typed(sample.column ?? ""), sample, setup)
        : undefined;
    const copy = async (): Promise<number> => {
      const cells = columns.map(
        ({ name }) => `${whole.unreadable.has(name) ? "NULL AS " : ""}${quoteName(name)}`,
      );
      const outputs = [...cells, ROW_NUMBER, FILE_INDEX].join(", ");
      const query = sampled
        ? await sampleQuery(job, { relation, outputs }, sample, stratum, tables)
        : `SELECT ${outputs} FROM ${relation}`;
      return job.runWatched(`CREATE TABLE ${stored} AS ${query}`, found.rowCount);
    };
    count = await copy().catch(async (error: unknown) => {
      if (found.loaded || !(await findUnreadable(job, found, whole.unreadable))) throw error;
      return copy();
    });
  } else {
    count = seen ?? (await countInScope());
  }
  const stoppedEarly = !found.complete && found.rowCount < (setup.scope?.rows?.to ?? Infinity);
  const { structure, malformed, totals, notes } = found;
  return {
    ...{ ...whole, stored, structure, malformed, totals, notes, columns, chosen, count, sourceCounts },
    hasEveryColumn: chosen.length === found.columns.length,
    total: knownRows ?? (stoppedEarly ? null : (seen ?? count)),
    passedOver:
      sample.method === "first" && stoppedEarly ? (setup.scope?.rows?.from ?? 1) - 1 : found.rowCount - count,
    precision: sampled ? "sampled" : "exact",
    inMemory: found.loaded || copied,
    unbroken: !sampled && condition === null && totals === null,
  };
}

/** The stored rows that the filters and the range of rows leave. */
export async function rowsInScope(
  stored: string,
  setup: Setup,
  typed: (name: string) => Promise<TableColumn>,
): Promise<{ condition: string | null; relation: string }> {
  const names = new Set(activeFilters(setup).map(({ column }) => column));
  const condition = scopeCondition(setup, await allSettled([...names].map(typed)));
  return { condition, relation: condition === null ? stored : `(FROM ${stored} WHERE ${condition})` };
}

/** One damaged column fails a copy of them all, so each is then tried alone. Says whether any failed. */
async function findUnreadable(
  job: Job,
  found: SourceRows,
  unreadable: Map<string, string>,
): Promise<boolean> {
  const before = unreadable.size;
  for (const { name } of found.columns) {
    await job.one(`SELECT max(hash(${quoteName(name)})) FROM ${found.relation}`).catch((error: unknown) => {
      unreadable.set(name, reasonUnavailable(error));
    });
  }
  return unreadable.size > before;
}
