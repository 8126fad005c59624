import { max, sum } from "d3-array";
import { outlineOf, slipsBetween } from "../../values/likeness.ts";
import { without, type Suspect, type Term } from "./vocabulary.ts";

const MOST_WORDS = 60;
const FEWEST_ROWS = 15;
/** Every value of the vocabulary is this many times as common as any stranger. */
const GAP = 10;
/** Past this gap, a value that is seen once needs no other sign to be a stranger. */
const WIDE_GAP = 300;
/** A value with more rows than this, and than one in so many, is a small class of its own. */
const MOST_ROWS = { always: 3, oneIn: 2000 };
const MOST_STRAY_ROWS = 0.1;
const FEWEST_BORROWED = 4;
const LONGEST_CODE = 3;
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

function letterCaseOf({ shown }: Term): string {
  return [/\p{Ll}/u, /\p{Lu}/u].map((letters) => letters.test(shown)).join();
}

/**
 * Rare terms outside a column's closed vocabulary. Rarity alone is seldom enough: a stranger is also written unlike
 * the vocabulary, or `isElsewhere`, a common value of another column.
 */
export function findStrays(terms: readonly Term[], isElsewhere: (text: string) => boolean): Suspect[] {
  const strays = outsideVocabulary(terms, isElsewhere);
  return [...strays, ...fromOtherColumns(without(terms, strays), isElsewhere, strays.length)];
}

/** One such value may be chance, but not several that make up most of a column's rare ones. */
function fromOtherColumns(
  terms: readonly Term[],
  isElsewhere: (text: string) => boolean,
  found: number,
): Suspect[] {
  const rare = terms.filter(({ rows }) => rows * GAP * 2 <= (terms[0]?.rows ?? 0) && rows < FEWEST_ROWS);
  const borrowed = rare.filter(({ text }) => !NO_ANSWER.test(text) && isElsewhere(text));
  const areMany = borrowed.length + found >= FEWEST_BORROWED && borrowed.length >= 0.3 * rare.length;
  // Beside a single common value such as "none", the rare ones are the column's own.
  return areMany && (terms[1]?.rows ?? 0) >= FEWEST_ROWS
    ? borrowed.map((term) => ({ term, suggestion: null }))
    : [];
}

function outsideVocabulary(terms: readonly Term[], isElsewhere: (text: string) => boolean): Suspect[] {
  const words = vocabularyOf(terms);
  if (words === null) return [];
  const flags = FLAGS.map((spellings) => words.filter(({ text }) => spellings.includes(text)));
  const areFlags = flags.every((side) => side.length === 1) && words.length <= 3;
  const [cases, shapes] = [
    new Set(words.map(letterCaseOf)),
    new Set(words.map(({ text }) => outlineOf(text))),
  ];
  const longest = max(words, ({ text }) => text.length) ?? 0;
  const areCodes = words.length > 1 && longest <= LONGEST_CODE;
  const mostRows = Math.max(MOST_ROWS.always, sum(words, ({ rows }) => rows) / MOST_ROWS.oneIn);
  const rarest = words.at(-1)?.rows ?? 0;
  return terms.slice(words.length).flatMap((term): Suspect | [] => {
    const { text, rows } = term;
    const isLogical = areFlags && words.some((word) => word.text === "true");
    if (NO_ANSWER.test(text) && !isLogical) return [];
    if (areFlags) {
      const near = words.filter((word) => word.text.length > 1 && slipsBetween(text, word.text) === 1);
      const like =
        flags[FLAGS.findIndex((spellings) => spellings.includes(text))]?.[0] ??
        (near.length === 1 ? near[0] : undefined);
      return { term, like, suggestion: like?.shown ?? null };
    }
    if (areCodes && text.length > longest + 1) {
      const like = words.find((word) => word.text === text[0]);
      return { term, like, suggestion: like?.shown ?? null };
    }
    const isUnlike =
      cases.size === 1 && !cases.has(letterCaseOf(term)) && shapes.size === 1 && !shapes.has(outlineOf(text));
    const isStranger = isUnlike || isElsewhere(text) || (rows === 1 && rarest >= WIDE_GAP);
    return isStranger && words.length > 1 && rows <= mostRows ? { term, suggestion: null } : [];
  });
}
