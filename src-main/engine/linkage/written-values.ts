import type { RulePart } from "../../../src-shared/schema/blocking.ts";
import { joinConditions, quoteName, quoteText } from "../db/sql.ts";
import { trimmed } from "../rows/text-conditions.ts";

/** A stored value as linkage sees it: trimmed text, or null where that is empty or declared to be missing. */
export function writtenValue(stored: string, missing: readonly string[]): string {
  const absent = new Set(["", ...missing.map((marker) => marker.trim())]);
  const text = trimmed(`${stored}::VARCHAR`);
  return absent.size === 1
    ? `nullif(${text}, '')`
    : `CASE WHEN (${text}) NOT IN (${[...absent].map(quoteText).join(", ")}) THEN ${text} END`;
}

/** A part of a rule, from a relation of stored columns. */
export function partSql({ column, lower, prefix }: RulePart, missing: readonly string[]): string {
  const written = writtenValue(quoteName(column), missing);
  const cased = lower ? `lower(${written})` : written;
  return prefix === undefined ? cased : `left(${cased}, ${prefix})`;
}

export function allPresent(keys: readonly string[]): string {
  return joinConditions(
    keys.map((key) => `${key} IS NOT NULL`),
    "AND",
  );
}
