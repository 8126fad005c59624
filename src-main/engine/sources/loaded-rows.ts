import { ROW_NUMBER, type SourceColumn } from "../sql/stored-column.ts";
import type { FileRows } from "./format.ts";

/** The rows of a table that was filled in order, with up to one row past `limit` to show that there are more. */
export function loadedRows(
  table: string,
  select: string,
  columns: SourceColumn[],
  stored: number,
  limit: number = Infinity,
): FileRows {
  const complete = stored <= limit;
  return {
    relation: `(SELECT ${select}, rowid + 1 AS ${ROW_NUMBER} FROM ${table}${complete ? "" : ` WHERE rowid < ${limit}`})`,
    columns,
    rowCount: Math.min(stored, limit),
    complete,
    loaded: true,
    malformed: null,
    totals: null,
    notes: [],
  };
}

export function limitClause(limit: number | undefined): string {
  return limit === undefined ? "" : `LIMIT ${limit + 1}`;
}
