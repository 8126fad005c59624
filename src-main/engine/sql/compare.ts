import type { Scalar, TypedColumn } from "../../../src-shared/schema/scalar.ts";
import { quoteText } from "../db/quote.ts";
import { comparable, scalarSql } from "../db/scalars.ts";
import { asTimestamp, decimalDigits, isFloat, isInstant } from "../db/types.ts";
import { decimalText, inSteps } from "../values/decimals.ts";

const LARGEST_FLOAT = 3.4e38;
const DECIMAL_DIGITS = 38;

export type Operator = ">=" | "<=" | "<";

/** True where a typed value equals one of these. One that its type cannot hold matches nothing, and is not rounded to fit. */
export function equalsAny(column: TypedColumn, sql: string, values: readonly Scalar[]): string {
  const literals = values.flatMap((value) =>
    value === null ? [] : (literalOf(String(value), column) ?? []),
  );
  return literals.length === 0 ? "false" : `${comparable(sql, column)} IN (${literals.join(", ")})`;
}

function literalOf(text: string, { type, category }: TypedColumn): string | null {
  if (category === "text" || category === "other") return quoteText(text);
  if (category !== "number" || isFloat(type)) return `TRY_CAST(${quoteText(text)} AS ${type})`;
  const found = inSteps(text, decimalDigits(type)?.scale ?? 0);
  return found?.isExact ? stepsLiteral(found.steps, type) : null;
}

/** Null when a DECIMAL has no room for it. */
function stepsLiteral(steps: bigint, type: string): string | null {
  const digits = decimalDigits(type);
  if (digits === null) return String(steps);
  const fits = (steps < 0n ? -steps : steps) < 10n ** BigInt(digits.width);
  return fits ? `'${decimalText(steps, digits.scale)}'::${type}` : null;
}

/** Compares a typed value with a bound, without loss. */
export function compareSql(column: TypedColumn, sql: string, operator: Operator, bound: string): string {
  const { type, category } = column;
  const found =
    category === "number" && !isFloat(type) ? inSteps(bound, decimalDigits(type)?.scale ?? 0) : null;
  if (found === null) return sidesOf(column, sql, bound).join(` ${operator} `);
  const literal = stepsLiteral(found.steps, type);
  if (literal === null) return found.steps < 0n === (operator === ">=") ? `${sql} IS NOT NULL` : "false";
  // A bound between two steps was rounded down.
  return `${sql} ${found.isExact ? operator : operator === ">=" ? ">" : "<="} ${literal}`;
}

function sidesOf(column: TypedColumn, sql: string, bound: string): [string, string] {
  const { type } = column;
  const text = quoteText(bound);
  if (column.category === "number") {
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

/** Compares a number in plain digits with a bound. Where a double cannot tell the two apart, their digits do. */
export function comparePlainSql(plain: string, operator: Operator, bound: string): string {
  const [rough, roughBound] = [`TRY_CAST(${plain} AS DOUBLE)`, `${quoteText(bound)}::DOUBLE`];
  const wholeDigits = String(inSteps(bound, 0)?.steps).length;
  const exact = (text: string): string =>
    `TRY_CAST(${text} AS DECIMAL(${DECIMAL_DIGITS}, ${Math.max(0, DECIMAL_DIGITS - 1 - wholeDigits)}))`;
  const whenClose = `coalesce(${exact(plain)} ${operator} ${exact(quoteText(bound))}, ${operator !== "<"})`;
  return `CASE WHEN ${rough} = ${roughBound} THEN ${whenClose} ELSE ${rough} ${operator} ${roughBound} END`;
}
