import type { RowsRequest } from "../../../src-shared/schema/rows.ts";
import { quoteName } from "../db/sql.ts";
import { ROW_NUMBER } from "../sources/source.ts";
import { compileSelection } from "./compile-selection.ts";
import { findColumn, typedRelation, type Table } from "./table.ts";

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
