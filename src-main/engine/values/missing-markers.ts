import { quoteText } from "../db/quote.ts";

// Lower case. Where a column is numbers, NaN is read as a number before this list is asked.
const MARKERS = [
  "",
  "na",
  "n/a",
  "n.a.",
  "#n/a",
  "#na",
  "<na>",
  "null",
  "(null)",
  "\\n",
  "none",
  "nil",
  "nan",
  "nat",
  "-",
  "--",
  "–",
  "—",
  ".",
  "..",
  "?",
];

/** Whether text stands for a missing value. Among numbers, times or booleans it is read as one, and among text it is told. */
export function isMissingMarker(text: string): boolean {
  return MARKERS.includes(withoutPadding(text).toLowerCase());
}

export function missingMarkerSql(text: string): string {
  return `lower(trim(${text}, ' ')) IN (${MARKERS.map(quoteText).join(", ")})`;
}

function withoutPadding(text: string): string {
  let start = 0;
  let end = text.length;
  while (text[start] === " ") start++;
  while (end > start && text[end - 1] === " ") end--;
  return text.slice(start, end);
}

/** The markers that the user declared, which are missing in any column. */
export function declaredMissingSql(text: string, missing: readonly string[]): string {
  if (missing.length === 0) return "false";
  const list = missing.map(quoteText).join(", ");
  return `(${text} IN (${list}) OR trim(${text}, ' ') IN (${list}))`;
}

/** Where computers and spreadsheets start or end their count of days. */
const DEFAULT_DATE =
  /^(1970-01-01|1900-01-01|1899-12-3[01]|1753-01-01|0001-01-01|9999-12-31)(T00:00:00Z|T23:59:59[.\d]*Z)?$/;

export function isDefaultDate(value: unknown): boolean {
  return DEFAULT_DATE.test(String(value));
}
