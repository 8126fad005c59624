import type { RulePart } from "../../../src-shared/schema/blocking.ts";
import { quoteName, quoteText } from "../db/quote.ts";
import { hasPlainEnds, trimmed } from "../values/text.ts";

/** A stored value as linkage sees it: trimmed text, or null where that is empty or declared to be missing. */
export function writtenValue(stored: string, missing: readonly string[]): string {
  const text = `${stored}::VARCHAR`;
  const value = `CASE WHEN ${hasPlainEnds(text)} THEN ${text} ELSE nullif(${trimmed(text)}, '') END`;
  if (missing.length === 0) return value;
  return `CASE WHEN (${value}) NOT IN (${missing.map((marker) => quoteText(marker.trim())).join(", ")}) THEN ${value} END`;
}

/** A part of a rule, from a relation of stored columns. */
export function partSql({ column, lower, prefix }: RulePart, missing: readonly string[]): string {
  const written = writtenValue(quoteName(column), missing);
  const cased = lower ? `lower(${written})` : written;
  return prefix === undefined ? cased : `left(${cased}, ${prefix})`;
}
