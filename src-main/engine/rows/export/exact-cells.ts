import type { Job } from "../../db/job.ts";
import { quoteName } from "../../db/quote.ts";
import type { ExportedRows } from "./row-writer.ts";

const WIDEST_DECIMAL = "DECIMAL(38, 0)";
/** Nested types that neither format holds without loss. */
const ONLY_AS_TEXT = /\bU?HUGEINT\b|\bTUPLE\(|\bSTRUCT\b(?!\()/;

/** Parquet and Arrow have no 128-bit integer, and DuckDB would round it: it becomes a decimal, or past that text. */
export function exactCells(job: Job, { query, columns }: ExportedRows): Promise<string[]> {
  return Promise.all(
    columns.map(async ({ name, type }) => {
      const cell = quoteName(name);
      if (!/^U?HUGEINT$/.test(type)) return ONLY_AS_TEXT.test(type) ? `${cell}::VARCHAR AS ${cell}` : cell;
      const { fits } = await job.one<{ fits: boolean }>(
        `SELECT count(${cell}) = count(TRY_CAST(${cell} AS ${WIDEST_DECIMAL})) AS fits FROM (${query})`,
      );
      return `${cell}::${fits ? WIDEST_DECIMAL : "VARCHAR"} AS ${cell}`;
    }),
  );
}
