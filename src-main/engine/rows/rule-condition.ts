import { boundsCross } from "../../../src-shared/checks/bounds.ts";
import { CheckFault } from "../../../src-shared/checks/check-fault.ts";
import type { ReadAs } from "../../../src-shared/schema/check-fields.ts";
import type { ValueRule } from "../../../src-shared/schema/rule-selection.ts";
import { quoteText } from "../db/sql.ts";
import { isFloat, isWholeNumber, typedColumn } from "../db/types.ts";
import { comparable } from "../db/values.ts";
import { inclusiveRange, timeRange } from "../session/scope.ts";
import type { TableColumn } from "./table.ts";
import { kindOfBounds, numberIn, type BoundKind } from "./text-bounds.ts";

type Range = Extract<ValueRule, { kind: "range" }>;

/** True where `sql`, a typed value of the column, breaks the rule. It holds alike on rows and on a frequency table. */
export function breaksRule(rule: ValueRule, column: TableColumn, sql: string): string {
  switch (rule.kind) {
    case "allowed":
      return breaks(sql, isAllowed(rule.values.map(String), column, sql));
    case "pattern": {
      const text = column.type === "VARCHAR" ? sql : `${sql}::VARCHAR`;
      return breaks(sql, `regexp_matches(${text}, ${quoteText(rule.pattern)})`);
    }
    case "number":
      return breaks(sql, isNumber(rule.readAs, rule.decimal, column, sql));
    case "range":
      return outOfRange(rule, column, sql);
  }
}

function breaks(sql: string, holds: string): string {
  return `(${sql} IS NOT NULL AND (${holds}) IS NOT TRUE)`;
}

/** A listed value that the column's type cannot hold matches nothing, rather than being rounded to fit. */
function isAllowed(values: string[], column: TableColumn, sql: string): string {
  const among = (value: string, list: string[]): string => `${value} IN (${list.join(", ") || "NULL"})`;
  const cast = (type: string): string[] => values.map((text) => `TRY_CAST(${quoteText(text)} AS ${type})`);
  if (column.category === "text" || column.category === "other")
    return among(comparable(sql, column), values.map(quoteText));
  if (isWholeNumber(column.type))
    return among(
      sql,
      values.flatMap((text) => /^([+-]?\d+)(\.0*)?$/.exec(text)?.[1] ?? []),
    );
  if (column.type.startsWith("DECIMAL")) return among(`${sql}::DOUBLE`, cast("DOUBLE"));
  return among(sql, cast(column.type));
}

function isNumber(readAs: ReadAs, decimal: Range["decimal"], column: TableColumn, sql: string): string {
  if (column.category !== "number") return `${numberIn(`${sql}::VARCHAR`, readAs, decimal)} IS NOT NULL`;
  const finite = isFloat(column.type) ? `isfinite(${sql})` : "true";
  return readAs === "integer" ? `${finite} AND ${sql} = trunc(${sql})` : finite;
}

function outOfRange(range: Range, column: TableColumn, sql: string): string {
  const { min = null, max = null, readAs, decimal } = range;
  const kind = boundKind(range, column);
  const within = (value: string, type: string): string =>
    inclusiveRange({ ...column, ...typedColumn(column.name, type) }, value, min, max);
  const onClock = timeRange(
    { column: column.name, format: range.format, zone: range.zone },
    column,
    sql,
    min,
    max,
  );
  if (onClock !== undefined) return breaks(sql, onClock);
  if (column.category !== "text" || kind === "text") return breaks(sql, within(sql, column.type));
  const text = comparable(sql, column);
  if (kind === "time") return breaks(sql, within(`TRY_CAST(${text} AS TIMESTAMP)`, "TIMESTAMP"));
  const number = numberIn(text, readAs ?? "decimal", decimal);
  // With `readAs`, a text that is no number breaks that rule instead.
  return breaks(readAs ? number : sql, within(number, readAs === "integer" ? "HUGEINT" : "DOUBLE"));
}

/** What the bounds compare. Text is compared as whatever they are. */
function boundKind({ min, max, readAs, format }: Range, { name, category }: TableColumn): BoundKind {
  if (min === undefined && max === undefined)
    throw new CheckFault("The range has no bound.", "Give it a min, a max or both.");
  const kind = kindOfBounds([min, max]);
  if (category === "boolean" || category === "other")
    throw new CheckFault(`The values of "${name}" have no order.`, "List the allowed values instead.");
  const readsTimes = format !== undefined && (category === "text" || kind === "time");
  const wanted = category === "text" && readAs ? "number" : readsTimes ? "time" : category;
  if (wanted !== "text" && wanted !== kind) {
    const example = wanted === "number" ? "numbers" : "times such as 2024-01-31 08:00";
    throw new CheckFault(`The bounds do not suit "${name}".`, `Write them as ${example}.`);
  }
  if (boundsCross({ min, max }))
    throw new CheckFault(`The range of "${name}" has its minimum above its maximum.`, "Swap them.");
  return kind;
}
