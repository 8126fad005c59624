import type { ValueCount } from "../../../../src-shared/schema/column-profile.ts";
import { characterBits } from "../../values/likeness.ts";
import { isMissingMarker } from "../../values/missing-markers.ts";

/** A value of a column, whatever its letter case and padding. */
export interface Term {
  /** Trimmed and in lower case. */
  text: string;
  /** Its commonest spelling, trimmed. */
  shown: string;
  rows: number;
  written: ValueCount[];
  bits: number;
}

/** A term that is likely wrong. */
export interface Suspect {
  term: Term;
  /** The term that it looks like. */
  like?: Term | undefined;
  suggestion: string | null;
}

/** The commonest first. What stands for a missing value is no term. */
export function termsOf(commonestFirst: readonly ValueCount[]): Term[] {
  const terms = new Map<string, Term>();
  for (const each of commonestFirst) {
    const shown = String(each.value).trim();
    if (isMissingMarker(shown)) continue;
    const text = shown.toLowerCase().normalize();
    const term = terms.get(text);
    if (term === undefined)
      terms.set(text, { text, shown, rows: each.count, written: [each], bits: characterBits(text) });
    else {
      term.rows += each.count;
      term.written.push(each);
    }
  }
  return [...terms.values()].sort((a, b) => b.rows - a.rows);
}

export function without(terms: readonly Term[], suspects: readonly Suspect[]): readonly Term[] {
  if (suspects.length === 0) return terms;
  const taken = new Set(suspects.map(({ term }) => term));
  return terms.filter((term) => !taken.has(term));
}
