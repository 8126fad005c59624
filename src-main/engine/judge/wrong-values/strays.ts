import { max, min, sum } from "d3-array";
import { outlineOf, slipsBetween } from "../../values/likeness.ts";
import type { Suspect, Term } from "./vocabulary.ts";

const MOST_WORDS = 60;
const FEWEST_ROWS = 15;
/** Every value of the vocabulary is this many times as common as any stranger. */
const GAP = 10;
/** Past this gap, a value needs no other sign to be a stranger. */
const WIDE_GAP = 100;
const MOST_STRAY_ROWS = 0.1;
const FLAGS = [
  ["yes", "y", "true", "t", "1"],
  ["no", "n", "false", "f", "0"],
];
/** A rare answer of this kind is still an answer. */
const NO_ANSWER =
  /unknown|other|not |n't|refus|missing|none|declin|unsure|maybe|both|neither|undecided|mixed/;

/** The commonest terms, if a gap parts them from a few rare ones. */
function vocabularyOf(terms: readonly Term[]): Term[] | null {
  const all = sum(terms, ({ rows }) => rows);
  let held = 0;
  for (const [at, { rows }] of terms.slice(0, MOST_WORDS).entries()) {
    held += rows;
    const next = terms[at + 1]?.rows;
    if (rows < FEWEST_ROWS || next === undefined) return null;
    if (rows >= GAP * next && held >= (1 - MOST_STRAY_ROWS) * all) return terms.slice(0, at + 1);
  }
  return null;
}

/** Letter case, and whether it has digits. */
function styleOf({ shown }: Term): string {
  const letterCase = shown === shown.toLowerCase() ? "a" : shown === shown.toUpperCase() ? "A" : "Aa";
  return `${letterCase}${/\d/.test(shown) ? 9 : ""}`;
}

/**
 * Rare terms outside a column's closed vocabulary. Rarity alone is seldom enough: a stranger is also written unlike
 * the vocabulary, or `isElsewhere`, a common value of another column.
 */
export function findStrays(terms: readonly Term[], isElsewhere: (text: string) => boolean): Suspect[] {
  const words = vocabularyOf(terms);
  if (words === null) return [];
  const flags = FLAGS.map((spellings) => words.filter(({ text }) => spellings.includes(text)));
  const areFlags = flags.every((side) => side.length === 1) && words.length <= 3;
  const lengths = words.map(({ text }) => text.length);
  const [styles, shapes] = [new Set(words.map(styleOf)), new Set(words.map(({ text }) => outlineOf(text)))];
  const isOfOneLength = words.length > 2 && min(lengths) === max(lengths);
  const rarest = words.at(-1)?.rows ?? 0;
  return terms.slice(words.length).flatMap((term): Suspect | [] => {
    const { text, rows } = term;
    if (NO_ANSWER.test(text)) return [];
    if (areFlags) {
      const near = words.filter((word) => word.text.length > 1 && slipsBetween(text, word.text) === 1);
      const like =
        flags[FLAGS.findIndex((spellings) => spellings.includes(text))]?.[0] ??
        (near.length === 1 ? near[0] : undefined);
      return { term, like, suggestion: like?.shown ?? null };
    }
    const isUnlike =
      words.length > 1 &&
      ((styles.size === 1 && !styles.has(styleOf(term)) && !shapes.has(outlineOf(text))) ||
        (isOfOneLength && text.length !== lengths[0]));
    const isStranger = isUnlike || isElsewhere(text) || (words.length > 1 && rarest >= WIDE_GAP * rows);
    return isStranger ? { term, suggestion: null } : [];
  });
}
