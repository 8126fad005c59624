import type { Check, CheckSeverity, CheckType } from "../schema/checks.ts";
import { parseDuration } from "../segments/durations.ts";

interface TypeDescription {
  title: string;
  asks: string;
  /** Whether it counts failed rows, and so takes `where` and `tolerance`. */
  countsRows: boolean;
}

/** Every type of check, in the order to offer them. */
export const CHECK_TYPES: Record<CheckType, TypeDescription> = {
  not_null: { title: "Not null", asks: "Every row has a value.", countsRows: true },
  unique: { title: "Unique", asks: "No two rows share their values.", countsRows: true },
  accepted_values: { title: "Accepted values", asks: "Every value is in a list.", countsRows: true },
  range: { title: "Range", asks: "Every value is within bounds.", countsRows: true },
  pattern: { title: "Pattern", asks: "Every value matches a regular expression.", countsRows: true },
  reads_as: { title: "Reads as a number", asks: "Every text is a number.", countsRows: true },
  relationships: { title: "Relationship", asks: "Every value is in another table.", countsRows: true },
  schema: { title: "Schema", asks: "The columns have these names and types.", countsRows: false },
  row_count: { title: "Row count", asks: "The number of rows is within bounds.", countsRows: false },
  freshness: { title: "Freshness", asks: "The newest time is recent.", countsRows: false },
  custom_sql: { title: "Custom SQL", asks: "A query selects no rows.", countsRows: true },
};

/** The types that a schema check may ask of a column, besides DuckDB's own names. */
export const SCHEMA_TYPES = [
  "number",
  "text",
  "time",
  "boolean",
  "other",
  "integer",
  "date",
  "datetime",
  "any",
] as const;

export function severityOf(check: Check): CheckSeverity {
  return check.severity ?? "error";
}

/** The columns of `data` that a check names. */
export function checkColumns(check: Check): string[] {
  if (check.type === "schema") return Object.keys(check.columns);
  const several = "columns" in check ? (check.columns ?? []) : [];
  return [
    ...new Set([...("column" in check && check.column !== undefined ? [check.column] : []), ...several]),
  ];
}

/** Whether a check passes with `failed` of its `judged` rows. */
export function tolerates(check: Check, failed: number, judged: number): boolean {
  const tolerance = "tolerance" in check ? (check.tolerance ?? 0) : 0;
  if (typeof tolerance === "number") return failed <= tolerance;
  // Rounded, since in binary 0.29 x 100 falls short of 29.
  return failed * 100 <= Number((parseFloat(tolerance) * judged).toPrecision(15));
}

export function maxAgeSeconds(maxAge: string): number {
  return parseDuration(maxAge) ?? NaN;
}

/** `wanted`, or with a number added if another check has that name. */
export function freeName(wanted: string, checks: readonly { name: string }[]): string {
  let name = wanted;
  for (let count = 2; checks.some((check) => check.name === name); count++) name = `${wanted}_${count}`;
  return name;
}

/** A name that is easy to type, such as `unit_price_range`. */
export function checkName(...words: string[]): string {
  return words
    .join("_")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "_")
    .replace(/^_|_$/g, "");
}
