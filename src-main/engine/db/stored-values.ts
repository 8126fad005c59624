import type { Job } from "./job.ts";
import { columnsPerTable, type Extent } from "./shared-tables.ts";
import { askTogether } from "./together.ts";

/** Where the values of one or more columns are. */
export interface StoredValues {
  /** A table of `value` and `n`, and of `col` when it is shared. With `cells`, it is rows that were not grouped. */
  relation: string;
  shared: boolean;
  rows?: number;
  /** SQL for each column's value in those rows. */
  cells?: string[];
}

/** One column of stored values. */
export interface StoredColumn {
  stored: StoredValues;
  col: number;
}

export interface RowsInHand extends Extent {
  stored: string;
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

/** Makes a table of a query, and adds it to `tables`. */
export async function storeValues(
  job: Job,
  query: string,
  shared: boolean,
  tables: string[],
): Promise<StoredValues> {
  const relation = job.database.newName("values");
  tables.push(relation);
  return { relation, shared, rows: await job.run(`CREATE TABLE ${relation} AS ${query}`) };
}

/** The one pass over a column's rows, which groups them. */
export function groupValues(job: Job, rows: RowsInHand, cell: Cell, tables: string[]): Promise<StoredColumn> {
  return takeTogether(rows, cell, "group", tables, (asRows) => {
    const query = `FROM ${valuesSql(asRows, [...asRows.cells.keys()], true)}`;
    return storeValues(job, query, asRows.shared, tables);
  });
}

/** A column's rows as they are. They are copied where reading them again would go to a file, or parse text again. */
export function keepValues(job: Job, rows: RowsInHand, cell: Cell, tables: string[]): Promise<StoredColumn> {
  return takeTogether(rows, cell, "keep", tables, async (asRows) => {
    if (rows.inMemory && !cell.isParsed) return asRows;
    const query = `SELECT ${asRows.cells.map((sql, col) => `${sql} AS c${col}`).join(", ")} FROM ${rows.stored}`;
    return {
      ...(await storeValues(job, query, asRows.shared, tables)),
      cells: asRows.cells.map((_, col) => `c${col}`),
    };
  });
}

/** A column's value in the rows in hand. */
export interface Cell {
  sql: string;
  type: string;
  isParsed?: boolean;
}

function takeTogether(
  rows: RowsInHand,
  { sql, type }: Cell,
  how: string,
  tables: string[],
  take: (asRows: StoredValues & { cells: string[] }) => Promise<StoredValues>,
): Promise<StoredColumn> {
  const takeAll = async (cells: string[]): Promise<StoredColumn[]> => {
    const stored = await take({ relation: rows.stored, shared: cells.length > 1, rows: rows.count, cells });
    return cells.map((_, col) => ({ stored, col }));
  };
  return askTogether(tables, `${how} ${type} ${rows.stored}`, sql, takeAll, columnsPerTable(rows));
}
