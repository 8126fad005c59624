import type { Grouping } from "../../../src-shared/schema/value-list.ts";
import { plainWords } from "./likeness.ts";

const PIECES: Record<Grouping, (words: string[]) => string[]> = {
  fingerprint: (words) => words,
  ngram(words) {
    const letters = Array.from(words.join(""));
    return letters.length < 2
      ? letters
      : letters.slice(1).map((letter, at) => `${letters[at] ?? ""}${letter}`);
  },
};

/**
 * Like spellings share this key: their different words, or pairs of letters, sorted. It ends with the digits in
 * their order, since 1001 and 10010 have the same pairs. Null for a text that has no word.
 */
export function fingerprintOf(text: string, grouping: Grouping): string | null {
  const words = plainWords(text);
  if (words.length === 0) return null;
  const pieces = [...new Set(PIECES[grouping](words))].sort();
  return `${pieces.join(" ")} ${words.join("").replace(/\D+/g, "")}`;
}
