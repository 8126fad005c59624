import type { Scalar, TypedColumn } from "../../../src-shared/schema/scalar.ts";
import { quoteText } from "./quote.ts";
import { isFloat, isInstant } from "./types.ts";

const NON_FINITE: Record<string, string> = {
  nan: "NaN",
  "-nan": "NaN",
  inf: "Infinity",
  "-inf": "-Infinity",
};
const DATE_AND_TIME = /^(\d+-\d\d-\d\d) ([\d:.]+)(?:\+00)?$/;

/** Values leave DuckDB as its own text for them, which is exact for every type. This reads that text. */
export function toScalar(text: string | null, { type, category }: TypedColumn): Scalar {
  if (text === null) return null;
  if (category === "boolean") return text === "true";
  if (category === "number")
    return isFloat(type) ? (NON_FINITE[text] ?? Number(text) + 0) : exactNumber(text);
  return isInstant(type) ? text.replace(DATE_AND_TIME, "$1T$2Z") : text;
}

/** Decimal digits as a number, or as they are where JSON would round them. */
export function exactNumber(digits: string): number | string {
  const value = Number(digits);
  const significant = digits.replace(/(\.\d*?)0+$/, "$1").replace(/^[-0.]+|\./g, "");
  return significant.length <= 15 || (Number.isSafeInteger(value) && !/\.\d*[1-9]/.test(digits))
    ? value
    : digits;
}

/** SQL for a scalar of this column, to compare with `comparable`. */
export function scalarSql(value: Scalar, { type, category }: TypedColumn): string {
  if (value === null) return "NULL";
  const text = quoteText(String(value));
  return category === "text" || category === "other" ? text : `${text}::${type}`;
}

/** Text of any type, lists and binary values are compared as the text that they show as. */
export function comparable(sql: string, { type, category }: TypedColumn): string {
  return type !== "VARCHAR" && (category === "text" || category === "other") ? `${sql}::VARCHAR` : sql;
}
