import { quoteText } from "../db/sql.ts";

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

/** Whether text stands for a missing value, were its column otherwise numbers, times or booleans. */
export function isMissingMarker(text: string): boolean {
  return MARKERS.includes(withoutPadding(text).toLowerCase());
}

export function missingMarkerSql(text: string): string {
  return `lower(trim(${text}, ' ')) IN (${MARKERS.map(quoteText).join(", ")})`;
}

export function withoutPadding(text: string): string {
  let start = 0;
  let end = text.length;
  while (text[start] === " ") start++;
  while (end > start && text[end - 1] === " ") end--;
  return text.slice(start, end);
}
