import type { Filter } from "../schema/sample.ts";
import { counted, listed } from "./numbers.ts";
import { visibleText } from "./values.ts";

function describeRange({ min, max }: Filter): string | false {
  if (min !== undefined && max !== undefined) return `from ${min} to ${max}`;
  return min === undefined ? max !== undefined && `≤ ${max}` : `≥ ${min}`;
}

/** "state is “nsw”", "price from 1 to 5". */
export function describeFilter(filter: Filter): string {
  const { column, is, contains, missing } = filter;
  const conditions = [
    is !== undefined && (typeof is === "string" ? `is “${visibleText(is)}”` : `is ${is}`),
    contains !== undefined && `contains “${visibleText(contains)}”`,
    describeRange(filter),
    missing !== undefined && (missing ? "is missing" : "is not missing"),
  ];
  return `${column} ${conditions.filter(Boolean).join(" and ") || "(value left out)"}`;
}

/** For the rows that a filter's bounds left out without comparing them. */
export function uncomparedText(rows: number, columns: readonly string[]): string {
  return `The filter left out ${counted(rows, "row")} whose ${listed(columns)} it could not compare with its bounds.`;
}
