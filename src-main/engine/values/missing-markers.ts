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
