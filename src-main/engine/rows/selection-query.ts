import type { RowsRequest } from "../../../src-shared/schema/rows.ts";
import type { TypedColumn } from "../../../src-shared/schema/scalar.ts";
import { typedColumn } from "../db/types.ts";
import { quoteName } from "../db/sql.ts";
import { ROW_NUMBER } from "../sources/source.ts";
import { compileSelection } from "./compile-selection.ts";
import { findColumn, plainColumn, typedRelation, type Table } from "./table.ts";

export type OrderedSelection = Pick<RowsRequest, "selection" | "sort">;

/** The one query behind a drill-down, an export and the SQL shown. It reads a relation named `data`. */
export function selectionQuery(table: Table, { selection, sort }: OrderedSelection, outputs: string): string {
  const { condition, order } = compileSelection(selection, table);
  const sorted = sort && `data.${quoteName(findColumn(table.columns, sort.column).name)}`;
  const keys = sorted ? [`${sorted} ${sort.descending ? "DESC" : "ASC"} NULLS LAST`] : order;
  const where = condition === "true" ? "" : `\nWHERE ${condition}`;
  return `SELECT ${outputs}\nFROM data${where}\nORDER BY ${[...keys, ROW_NUMBER].join(", ")}`;
}

/** Gives `query` the table's typed rows as `data`. */
export function overTable(table: Table, query: string): string {
  return `WITH data AS NOT MATERIALIZED ${typedRelation(table)}\n${query}`;
}

/** The selection's query, ready to run on the rows in hand. */
export function selectedRows(table: Table, request: OrderedSelection, outputs: string): string {
  // A totals row was set aside, so it is not among the table's rows.
  const stored = (request.selection.type === "totals-row" && table.totals) || table.stored;
  return overTable({ ...table, stored }, selectionQuery(table, request, outputs));
}

/** The selection with the source's columns. A malformed row also gets its line and text, which hold its extra fields. */
export function exportedRows(
  table: Table,
  request: OrderedSelection,
): { query: string; columns: TypedColumn[] } {
  const columns = table.columns.map(plainColumn);
  const outputs = columns.map(({ name }) => quoteName(name));
  if (request.selection.type === "malformed" && table.malformed !== null) {
    for (const [field, type] of Object.entries({ line: "BIGINT", text: "VARCHAR" })) {
      columns.push(typedColumn(`#${field}`, type));
      outputs.push(
        `(SELECT bad.${field} FROM ${table.malformed} bad WHERE bad.${ROW_NUMBER} = data.${ROW_NUMBER}) AS "#${field}"`,
      );
    }
  }
  return { query: selectedRows(table, request, outputs.join(", ")), columns };
}
