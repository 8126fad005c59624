import { greatest, rollup, sum } from "d3-array";
import { quantityOf } from "../../values/units.ts";
import type { Suspect, Term } from "./vocabulary.ts";

const FEWEST_NUMBERS = 3;

/**
 * In a column of numbers with units, those that are not written in the usual way. Where no way holds most of the
 * rows, that is all of them, and the bare number is the one form that they share.
 */
export function findMixedUnits(terms: readonly Term[]): Suspect[] {
  if (terms.slice(0, 5).every(({ shown }) => quantityOf(shown) === null)) return [];
  const quantities = terms.flatMap((term) => {
    const quantity = quantityOf(term.shown);
    // An hour and two hours are written in one way.
    return quantity
      ? { ...quantity, term, way: quantity.form.toLowerCase().replace(/(?<=\p{L}{2})s\b| /gu, "") }
      : [];
  });
  const rows = sum(quantities, ({ term }) => term.rows);
  const ways = rollup(
    quantities,
    (alike) => sum(alike, ({ term }) => term.rows),
    ({ way }) => way,
  );
  const numbers = new Set(quantities.map(({ number }) => number));
  if (ways.size < 2 || numbers.size < FEWEST_NUMBERS || rows < 0.75 * sum(terms, (term) => term.rows))
    return [];
  const [way, held = 0] = greatest(ways, ([, count]) => count) ?? [];
  const usual = quantities.find((each) => each.way === way);
  if (usual === undefined) return [];
  if (held * 2 > rows)
    return quantities
      .filter((each) => each.way !== way)
      .map(({ term, number, unit }) => ({
        term,
        suggestion: unit === usual.unit ? usual.form.replace("#", number) : null,
      }));
  const isOneUnit = quantities.every(({ unit }) => unit === usual.unit);
  return quantities.map(({ term, number }) => ({ term, suggestion: isOneUnit ? number : null }));
}
