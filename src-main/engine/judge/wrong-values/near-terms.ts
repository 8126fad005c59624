import { group } from "d3-array";
import { mayBeWithin, slipsBetween } from "../../values/likeness.ts";
import type { Term } from "./vocabulary.ts";

export const MOST_SLIPS = 4;

/** Terms by their length, so that a text is compared with few of them. */
export class NearTerms {
  private readonly byLength: Map<number, Term[]>;

  /** `terms` come with the commonest first. */
  constructor(terms: readonly Term[]) {
    this.byLength = group(terms, ({ text }) => text.length);
  }

  /** Those within so many slips that have at least `rows`, the nearest first and then the commonest. */
  near(term: Term, most: number, rows: number): { like: Term; slips: number }[] {
    const found: { like: Term; slips: number }[] = [];
    for (let length = term.text.length - most; length <= term.text.length + most; length++)
      for (const like of this.byLength.get(length) ?? []) {
        if (like.rows < rows) break;
        if (like === term || !mayBeWithin(most, term.bits, like.bits)) continue;
        const slips = slipsBetween(term.text, like.text);
        if (slips <= most) found.push({ like, slips });
      }
    return found.sort((a, b) => a.slips - b.slips || b.like.rows - a.like.rows);
  }
}
