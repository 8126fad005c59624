import type { ReadAs } from "../../../src-shared/schema/check-fields.ts";
import type { Scalar } from "../../../src-shared/schema/scalar.ts";
import { typedColumn } from "../db/types.ts";
import { comparable } from "../db/values.ts";
import type { TableColumn } from "./table.ts";

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const TIME = /^(\d{4}-\d\d-\d\d|\d\d:\d\d)/;

export type BoundKind = "number" | "time" | "text";

export function kindOfBounds(bounds: readonly (Scalar | undefined)[]): BoundKind {
  const given = bounds.filter((bound) => bound !== undefined).map(String);
  if (given.every((bound) => NUMBER.test(bound))) return "number";
  return given.every((bound) => TIME.test(bound)) ? "time" : "text";
}

/** The number that a text spells in plain digits; null for any other text. */
export function numberIn(text: string, readAs: ReadAs, decimal: "." | "," = "."): string {
  const fraction = `([0-9]+[${decimal}]?[0-9]*|[${decimal}][0-9]+)([eE][+-]?[0-9]+)?`;
  const [digits, type] = readAs === "integer" ? ["[0-9]+", "HUGEINT"] : [fraction, "DOUBLE"];
  const written = decimal === "," ? `replace(${text}, ',', '.')` : text;
  return `(CASE WHEN regexp_full_match(${text}, ' *[+-]?${digits} *') THEN TRY_CAST(${written} AS ${type}) END)`;
}

/** What a filter's bounds are compared with. One stray word keeps a column text, and as text 9 is above 10. */
export function boundedValue(
  column: TableColumn,
  sql: string,
  bounds: readonly (Scalar | undefined)[],
  decimal?: "." | ",",
): [column: TableColumn, sql: string] {
  if (column.category !== "text" || kindOfBounds(bounds) !== "number") return [column, sql];
  const text = comparable(sql, column);
  // A double holds 15 digits exactly, and a long code has more.
  const isLong = bounds.some((bound) => /^[+-]?\d{16,38}$/.test(String(bound)));
  return [
    { ...column, ...typedColumn(column.name, isLong ? "HUGEINT" : "DOUBLE") },
    numberIn(text, isLong ? "integer" : "decimal", decimal),
  ];
}
