import { AssayError } from "../../../src-shared/assay-error.ts";
import { listed } from "../../../src-shared/wording/numbers.ts";
import { quoteName } from "../db/quote.ts";
import { FILE_INDEX, ROW_NUMBER, type SourceColumn } from "../sql/stored-column.ts";

/** SQL on a row of the source, with the joins that it needs, in order. */
export interface Term {
  sql: string;
  joins: readonly string[];
}

/** A column part of the way through a recipe. Its `sql` is its text, so that no step makes a copy of the rows. */
export interface CleanColumn extends Term {
  name: string;
  source: SourceColumn;
  /** What it is stored as. It becomes VARCHAR when a step gives it a value that its own type cannot hold. */
  type: string;
  /** How many steps have changed it. */
  edits: number;
}

/** The source's rows as the steps so far leave them. */
export interface Cells {
  stored: string;
  columns: readonly CleanColumn[];
  /** Tables of the numbers of the rows that are left out. */
  removed: readonly string[];
}

export const ROW = `source.${ROW_NUMBER}`;
export const FILE = `source.${FILE_INDEX}`;

export function sourceText({ name }: SourceColumn): string {
  return `source.${quoteName(name)}::VARCHAR`;
}

export function untouched(stored: string, columns: readonly SourceColumn[]): Cells {
  return {
    stored,
    columns: columns.map((source) => ({ ...source, source, sql: sourceText(source), joins: [], edits: 0 })),
    removed: [],
  };
}

export function columnNamed({ columns }: Cells, name: string): CleanColumn {
  const column = columns.find((each) => each.name === name);
  if (column) return column;
  const names = columns.map((each) => each.name);
  throw new AssayError(
    "bad-setup",
    `There is no column named "${name}". The columns are ${listed(names, 12)}.`,
  );
}

export function joinsOf(terms: readonly Term[]): string[] {
  return [...new Set(terms.flatMap(({ joins }) => joins))];
}

/** The FROM and WHERE of a query that uses these terms on the rows that are left. */
export function fromRows({ stored, removed }: Cells, terms: readonly Term[], where: string = "true"): string {
  const gone = removed.map((table, at) => `ANTI JOIN ${table} gone${at} ON gone${at}.${ROW_NUMBER} = ${ROW}`);
  return `FROM ${stored} source ${[...joinsOf(terms), ...gone].join("\n")} WHERE ${where}`;
}

/** True of the rows whose numbers a relation holds. No other join may have this `name`. */
export function amongRows(relation: string, name: string): Term {
  return {
    sql: `(${name}.${ROW_NUMBER} IS NOT NULL)`,
    joins: [`LEFT JOIN ${relation} ${name} ON ${name}.${ROW_NUMBER} = ${ROW}`],
  };
}

export function isEdited({ edits }: CleanColumn): boolean {
  return edits > 0;
}

function isChangedSql({ sql, source }: CleanColumn): string {
  return `(${sql}) IS DISTINCT FROM ${sourceText(source)}`;
}

/** Its value in the type that it is stored as. An untouched cell never goes through text. */
export function storedSql(column: CleanColumn): string {
  const { type, sql, source } = column;
  const own = `source.${quoteName(source.name)}`;
  if (!isEdited(column)) return own;
  return type === "VARCHAR"
    ? sql
    : `CASE WHEN ${isChangedSql(column)} THEN (${sql})::${type} ELSE ${own} END`;
}
