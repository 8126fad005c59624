import type { RowsRequest } from "../../../src-shared/schema/rows.ts";
import type { TypedColumn } from "../../../src-shared/schema/scalar.ts";
import type { Selection } from "../../../src-shared/schema/selection.ts";
import { quoteName } from "../db/quote.ts";
import { typedColumn } from "../db/types.ts";
import { compileSelection } from "../sql/compile-selection.ts";
import { ASIDE_AS, ROW_NUMBER } from "../sql/stored-column.ts";
import { findColumn, plainColumn, tableColumn, typedRelation, type TypedRows } from "../sql/typed-rows.ts";

export type OrderedSelection = Pick<RowsRequest, "selection" | "sort">;

/** The one query behind a drill-down, an export and the SQL shown. It reads a relation named `data`. */
export function selectionQuery(
  table: TypedRows,
  { selection, sort }: OrderedSelection,
  outputs: string,
): string {
  const { condition, order } = compileSelection(selection, table);
  const sorted = sort && `data.${quoteName(findColumn(table.columns, sort.column).name)}`;
  const keys = sorted ? [`${sorted} ${sort.descending ? "DESC" : "ASC"} NULLS LAST`] : order;
  const where = condition === "true" ? "" : `\nWHERE ${condition}`;
  return `SELECT ${outputs}\nFROM data${where}\nORDER BY ${[...keys, ROW_NUMBER].join(", ")}`;
}

/** The rows that a selection picks from, as they are to be shown. */
export function shownRows(table: TypedRows, selection: Selection): TypedRows {
  const asWritten = (stored: string | null | undefined, names?: string[]): TypedRows => ({
    stored: stored ?? table.stored,
    malformed: table.malformed,
    columns: table.columns.map((column) =>
      (names?.includes(column.name) ?? true) ? tableColumn(column.stored, null) : column,
    ),
  });
  // Rows that were set aside took no part in choosing the types, which would lose a "Total" under a column of dates.
  if (selection.type === "totals-row" || selection.type === "set-aside") {
    const kind = selection.type === "totals-row" ? "total" : "other";
    return asWritten(
      table.totals && `(SELECT * EXCLUDE (${ASIDE_AS}) FROM ${table.totals} WHERE ${ASIDE_AS} = '${kind}')`,
    );
  }
  if (selection.type === "uncompared") return asWritten(table.uncompared ?? `(FROM ${table.stored} LIMIT 0)`);
  return selection.type === "written" ? asWritten(table.stored, [selection.column]) : table;
}

/** The selection's query, ready to run on the rows in hand. */
export function selectedRows(table: TypedRows, request: OrderedSelection, outputs: string): string {
  const data = typedRelation(shownRows(table, request.selection));
  return `WITH data AS NOT MATERIALIZED ${data}\n${selectionQuery(table, request, outputs)}`;
}

/** The selection with the source's columns. A malformed row also gets its line and text, which hold its extra fields. */
export function exportedRows(
  table: TypedRows,
  request: OrderedSelection,
): { query: string; columns: TypedColumn[] } {
  const columns = shownRows(table, request.selection).columns.map(plainColumn);
  const outputs = columns.map(({ name }) => quoteName(name));
  if (request.selection.type === "malformed" && table.malformed) {
    for (const [field, type] of Object.entries({ line: "BIGINT", text: "VARCHAR" })) {
      columns.push(typedColumn(`#${field}`, type));
      outputs.push(
        `(SELECT bad.${field} FROM ${table.malformed} bad WHERE bad.${ROW_NUMBER} = data.${ROW_NUMBER}) AS "#${field}"`,
      );
    }
  }
  return { query: selectedRows(table, request, outputs.join(", ")), columns };
}
