import type { Scalar, TypedColumn } from "../../../src-shared/schema/scalar.ts";
import type { Selection, ValueTest } from "../../../src-shared/schema/selection.ts";
import { joinConditions, quoteText } from "../db/sql.ts";
import { asTimestamp, isFloat, isInstant, isList, isWholeNumber } from "../db/types.ts";
import { comparable, scalarSql } from "../db/values.ts";
import {
  isDigits,
  readsAsDate,
  readsAsDateTime,
  readsAsNumber,
  readsAsWholeNumber,
} from "../typing/text-tests.ts";
import type { TableColumn } from "./table.ts";
import { hasShape, isBlank, isGarbled } from "./text-conditions.ts";

/** A selection that one value decides, so that it holds alike on rows and on a frequency table. */
export type ValueSelection = Extract<Selection, { type: "values" | "contains" | "test" | "range" | "shape" }>;

const LARGEST_FLOAT = 3.4e38;

const TESTS: Record<ValueTest, (value: string, column: TableColumn) => string> = {
  present: (value) => `${value} IS NOT NULL`,
  empty: (value) => `${value} = ''`,
  blank: isBlank,
  garbled: isGarbled,
  "non-finite": (value, column) => `NOT ${isFinite(value, column)}`,
  nan: (value) => `isnan(${value})`,
  infinite: (value, column) => (isFloat(column.type) ? `isinf(${value})` : `NOT ${isFinite(value, column)}`),
  "positive-infinity": (value, column) => `${value} = ${scalarSql("infinity", column)}`,
  "negative-infinity": (value, column) => `${value} = ${scalarSql("-infinity", column)}`,
  zero: (value) => `${value} = 0`,
  negative: (value, column) => finiteAnd(value, column, [`${value} < 0`]),
  digits: isDigits,
  "whole-number": readsAsWholeNumber,
  decimal: readsAsNumber,
  date: readsAsDate,
  "date-time": readsAsDateTime,
  "not-digits": (value) => presentAndNot(value, isDigits(value)),
  "not-number": (value) => presentAndNot(value, readsAsNumber(value)),
  "not-time": (value) => presentAndNot(value, `${readsAsDate(value)} OR ${readsAsDateTime(value)}`),
  "keeps-text": (value, column) => column.reading?.staysText?.sql(value) ?? "false",
};

export function testCondition(test: ValueTest, column: TableColumn, sql: string): string {
  return TESTS[test](comparable(sql, column), column);
}

/** The condition on `sql`, which holds a typed value of the column. */
export function valueCondition(selection: ValueSelection, column: TableColumn, sql: string): string {
  const value = comparable(sql, column);
  switch (selection.type) {
    case "values":
      if (selection.values.length === 0) return "false";
      return `${value} IN (${selection.values.map((each) => scalarSql(each, column)).join(", ")})`;
    case "contains":
      return `contains(lower(${sql}::VARCHAR), lower(${quoteText(selection.text)}))`;
    case "test":
      return testCondition(selection.test, column, sql);
    case "shape":
      return selection.matches
        ? hasShape(value, selection.shape)
        : presentAndNot(value, hasShape(value, selection.shape));
    case "range":
      return rangeCondition(selection, column, sql);
  }
}

/** Characters of text, or elements of a list. */
export function lengthSql(sql: string, column: TypedColumn): string {
  return `length(${isList(column.type) ? sql : comparable(sql, column)})`;
}

export function canBeInfinite({ type }: TypedColumn): boolean {
  return isFloat(type) || isInstant(type);
}

export function isFinite(sql: string, column: TypedColumn): string {
  if (!canBeInfinite(column)) return `(${sql} IS NOT NULL)`;
  return `isfinite(${column.type === "TIMESTAMPTZ_NS" ? `${sql}::TIMESTAMPTZ` : sql})`;
}

function rangeCondition(
  range: Extract<Selection, { type: "range" }>,
  column: TypedColumn,
  sql: string,
): string {
  const compare = (operator: string, bound: Scalar): string[] => {
    if (bound === null) return [];
    if (range.of === "length") return [`${lengthSql(sql, column)} ${operator} ${Number(bound)}`];
    return [boundSides(sql, String(bound), column).join(` ${operator} `)];
  };
  const sides = [...compare(">=", range.from), ...compare(range.includesTo ? "<=" : "<", range.to)];
  return finiteAnd(sql, column, sides.length > 0 ? sides : [`${sql} IS NOT NULL`]);
}

/** A value and a bound, in the type that compares them without loss. */
function boundSides(sql: string, bound: string, column: TypedColumn): [string, string] {
  const { type } = column;
  const text = quoteText(bound);
  if (column.category === "number") {
    if (isWholeNumber(type) && /^-?\d+$/.test(bound)) return [sql, bound];
    if (type === "FLOAT" && Math.abs(Number(bound)) < LARGEST_FLOAT) return [sql, `${text}::FLOAT`];
    return [type === "DOUBLE" ? sql : `${sql}::DOUBLE`, `${text}::DOUBLE`];
  }
  if (type === "DATE" && !bound.includes(":")) return [sql, `${text}::DATE`];
  if (isInstant(type)) {
    const zoned = /T.*[+-]\d|\s.*[+-]\d/.test(bound) ? "::TIMESTAMPTZ" : "";
    if (type === "TIMESTAMP WITH TIME ZONE") return [sql, `${text}${zoned || "::TIMESTAMP"}::TIMESTAMPTZ`];
    return [asTimestamp(sql, type), `${text}${zoned}::TIMESTAMP`];
  }
  if (column.category === "time") return [type === "TIME" ? sql : `${sql}::TIME`, `${text}::TIME`];
  return [comparable(sql, column), scalarSql(bound, column)];
}

function finiteAnd(sql: string, column: TypedColumn, conditions: string[]): string {
  return joinConditions(canBeInfinite(column) ? [...conditions, isFinite(sql, column)] : conditions, "AND");
}

function presentAndNot(value: string, condition: string): string {
  return `(${value} IS NOT NULL AND NOT (${condition}))`;
}
