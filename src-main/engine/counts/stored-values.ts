import type { Job } from "../db/job.ts";
import { Together } from "./together.ts";

/** Where the values of one or more columns are. */
export interface StoredValues {
  /** A table of `value` and `n`, and of `col` when it is shared. With `cells`, it is rows that were not grouped. */
  relation: string;
  rows: number;
  /** Set when several columns share it. On a small table, a query costs more to plan than to run. */
  shared: Together | null;
  /** SQL for each column's value in those rows. */
  cells?: string[];
}

/** A relation of these columns' `value` and `n`. Unless it is `grouped`, a value may come in it more than once. */
export function valuesSql(
  { relation, shared, cells }: StoredValues,
  cols: number[],
  grouped: boolean,
): string {
  if (cells === undefined) return shared ? `(FROM ${relation} WHERE col IN (${cols.join(", ")}))` : relation;
  const named = cols.map((col) => `${cells[col]} AS "${cols.length === 1 ? "value" : col}"`).join(", ");
  const picked = `(SELECT ${named} FROM ${relation})`;
  const stacked =
    cols.length === 1 ? picked : `${picked} UNPIVOT INCLUDE NULLS (value FOR col IN (COLUMNS(*)))`;
  const counted = grouped
    ? `SELECT *, count(*) AS n FROM ${stacked} GROUP BY ALL`
    : `SELECT *, 1::BIGINT AS n FROM ${stacked}`;
  return shared
    ? `(SELECT ${cols.length === 1 ? cols.join("") : "col::INTEGER"} AS col, value, n FROM (${counted}))`
    : `(${counted})`;
}

export async function storeValues(job: Job, query: string, isShared: boolean): Promise<StoredValues> {
  const { table, rows } = await job.store("values", query);
  return { relation: table, rows, shared: isShared ? new Together() : null };
}

/** The one pass over some columns' rows, which groups them. */
export function groupRows(job: Job, rows: StoredValues & { cells: string[] }): Promise<StoredValues> {
  return storeValues(job, `FROM ${valuesSql(rows, [...rows.cells.keys()], true)}`, rows.shared !== null);
}

/** For rows that reading again would take from a file, or parse again. */
export async function copyCells(
  job: Job,
  { relation, cells, shared }: StoredValues & { cells: string[] },
): Promise<StoredValues> {
  const query = `SELECT ${cells.map((sql, col) => `${sql} AS c${col}`).join(", ")} FROM ${relation}`;
  return { ...(await storeValues(job, query, shared !== null)), cells: cells.map((_, col) => `c${col}`) };
}
