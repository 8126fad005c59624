import type { TypedColumn } from "../../../src-shared/schema/scalar.ts";
import { AssayError } from "../../../src-shared/assay-error.ts";
import { quoteName } from "../db/sql.ts";
import { typedColumn } from "../db/types.ts";
import { FILE_INDEX, ROW_NUMBER, type SourceColumn } from "../sources/source.ts";
import type { TextReading } from "../typing/text-reading.ts";

export interface TableColumn extends TypedColumn {
  stored: SourceColumn;
  /** How its text became values; null when it was stored with a type. */
  reading: TextReading | null;
}

/** Rows that were read, with their columns typed: what selections select from. */
export interface Table {
  /** The columns as stored, with ROW_NUMBER and FILE_INDEX. */
  stored: string;
  columns: TableColumn[];
  malformed: string | null;
  totals: string | null;
  /** The confined query that these rows have already been narrowed by. */
  selectedBy?: string;
}

export function tableColumn(stored: SourceColumn, reading: TextReading | null): TableColumn {
  return { ...typedColumn(stored.name, reading?.type ?? stored.type), stored, reading };
}

/** A totals row took no part in choosing the types, which would lose its "Total" under a column of dates. */
export function asWritten(table: Table): Table {
  return { ...table, columns: table.columns.map(({ stored }) => tableColumn(stored, null)) };
}

/** Such a column is text only for want of a value to type it by. */
export function holdsNoValue({ reading, stored }: TableColumn): boolean {
  return reading?.isEmpty ?? stored.alsoFits === "any type";
}

export function plainColumn({ name, type, category }: TypedColumn): TypedColumn {
  return { name, type, category };
}

export function findColumn<Column extends { name: string }>(
  columns: readonly Column[],
  name: string,
): Column {
  const column = columns.find((candidate) => candidate.name === name);
  if (column === undefined) throw new AssayError("bad-setup", `There is no column named "${name}".`);
  return column;
}

/** A column's typed value, from a relation of stored columns. */
export function valueSql({ name, reading }: TableColumn): string {
  return reading?.sql(quoteName(name)) ?? quoteName(name);
}

export function typedColumnsSql(columns: readonly TableColumn[]): string[] {
  return columns.map((column) => {
    const [name, value] = [quoteName(column.name), valueSql(column)];
    return value === name ? name : `${value} AS ${name}`;
  });
}

/** A query in brackets that gives the typed columns under their names, with ROW_NUMBER and FILE_INDEX. */
export function typedRelation({ stored, columns }: Pick<Table, "stored" | "columns">): string {
  return `(SELECT ${[...typedColumnsSql(columns), ROW_NUMBER, FILE_INDEX].join(", ")} FROM ${stored})`;
}
