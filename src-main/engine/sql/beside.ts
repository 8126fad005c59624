import type { TypedColumn } from "../../../src-shared/schema/scalar.ts";
import type { TimeSource } from "../../../src-shared/schema/time-selection.ts";
import { isInstant, isWholeNumber } from "../db/types.ts";
import { asText, numberKeyOf } from "./text-values.ts";
import { timeSql } from "./time-sql.ts";
import type { TableColumn } from "./typed-rows.ts";

/**
 * A column's value in the form in which it equals a value of another column, which gets the same treatment.
 * Beside numbers or times, text is read in its own notation, since one stray word is enough to keep a column text.
 */
export async function sqlBeside(
  column: TableColumn,
  other: TypedColumn,
  sql: string,
  { time, compared }: { time: TimeSource; compared: () => Promise<TableColumn> },
): Promise<string> {
  const both = [column, other];
  const some = (test: (each: TypedColumn) => boolean): boolean => both.some(test);
  const orText = (test: (each: TypedColumn) => boolean): boolean =>
    some(test) && both.every((each) => test(each) || each.category === "text");
  if (
    column.type === other.type ||
    both.every(({ type }) => isWholeNumber(type)) ||
    both.every(({ category }) => category === "time")
  )
    return sql;
  if (orText(({ category }) => category === "number")) return numberKeyOf(await compared(), sql);
  if (orText(({ type }) => isInstant(type)))
    return timeSql({ ...time, zone: undefined }, await compared(), sql).micros;
  return some(({ category }) => category === "boolean")
    ? `lower(${asText(column, sql)})`
    : asText(column, sql);
}
