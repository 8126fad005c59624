import { sort, sum } from "d3-array";
import type { MeasuredColumn } from "../../measure/measured-column.ts";
import { listValues } from "../../measure/tally.ts";
import { isText, oncePerCase, type ReadCase } from "../judge.ts";
import { writtenAs } from "../written-as.ts";
import { findTyposAroundNumbers } from "./around-numbers.ts";
import { findMixedUnits } from "./mixed-units.ts";
import { findStrays } from "./strays.ts";
import { findTypos } from "./typos.ts";
import { findVariants } from "./variants.ts";
import { termsOf, without, type Suspect } from "./vocabulary.ts";

/** Values are compared in Node, so a table gets this many, and one more for every few of its cells. */
const VALUES = { atLeast: 25_000, cellsEach: 100 };
const SHORT_COLUMN = 1000;
const LONGEST = 300;
/** Identifiers and free text have no usual values for a wrong one to stand beside. */
const MOST_DISTINCT = 0.9;

/** A column's values that are likely wrong. None is in two lists. */
export interface Suspects {
  units: Suspect[];
  variants: Suspect[];
  typos: Suspect[];
  strays: Suspect[];
  /** False when only its commonest values were compared. */
  isComplete: boolean;
}

function hasVocabulary(column: MeasuredColumn, found: ReadCase): boolean {
  const { distinct, facts } = column;
  if (
    !isText(column) ||
    distinct < 2 ||
    (distinct > MOST_DISTINCT * facts.present && distinct > SHORT_COLUMN)
  )
    return false;
  return writtenAs(column, found) !== "dates" && writtenAs(column, found) !== "codes";
}

/** How many of a column's values to compare, when the table has so many left. */
function valuesToCompare(
  { distinct, profile, facts: { commonest = [], present } }: MeasuredColumn,
  left: number,
): number {
  if ((profile.length?.mean ?? 0) > LONGEST) return 0;
  if (distinct <= left) return distinct;
  // Part of a long tail would show next to nothing.
  return sum(commonest, ({ count }) => count) * 2 > present ? Math.floor(left) : 0;
}

export const suspectsOf = oncePerCase(async (found): Promise<Map<MeasuredColumn, Suspects>> => {
  const columns = sort(
    found.measures.columns.filter((column) => hasVocabulary(column, found)),
    ({ distinct }) => distinct,
  );
  const homes = commonValuesHomes(columns, found.rows);
  let left = VALUES.atLeast + (found.rows * found.profiles.length) / VALUES.cellsEach;
  const examined = columns.map(async (column): Promise<[MeasuredColumn, Suspects]> => {
    const { commonest = [] } = column.facts;
    const most = valuesToCompare(column, left);
    const isComplete = Math.max(most, commonest.length) >= column.distinct;
    left -= most;
    // Columns that ask for the same number share a query.
    const limit = most < column.distinct ? most : 10 ** Math.ceil(Math.log10(most));
    const values =
      commonest.length >= most
        ? commonest
        : await listValues(column, "value IS NOT NULL", "n DESC, value", limit);
    const terms = termsOf(values.filter(({ value }) => String(value).length <= LONGEST));
    const units = findMixedUnits(terms);
    const variants = findVariants(without(terms, units));
    const rest = without(terms, [...units, ...variants]);
    const slips = findTypos(rest);
    const typos = [...slips, ...findTyposAroundNumbers(without(rest, slips))];
    const isElsewhere = (text: string): boolean =>
      homes.get(text)?.some((home) => home !== column && !sharesValues(home, column)) ?? false;
    const strays = isComplete ? findStrays(without(rest, typos), isElsewhere) : [];
    return [column, { units, variants, typos, strays, isComplete }];
  });
  return new Map(await Promise.all(examined));
});

function commonTexts({ profile: { top } }: MeasuredColumn, fewestRows: number): string[] {
  return top.flatMap(({ value, count }) => (count >= fewestRows ? String(value).trim().toLowerCase() : []));
}

/** By text, a few of the columns in which it is common. */
function commonValuesHomes(columns: readonly MeasuredColumn[], rows: number): Map<string, MeasuredColumn[]> {
  const homes = new Map<string, MeasuredColumn[]>();
  for (const column of columns)
    for (const text of commonTexts(column, Math.max(5, rows / 100)))
      homes.set(text, [...(homes.get(text) ?? []).slice(-4), column]);
  return homes;
}

/** Columns of one vocabulary, such as the answers of a survey, lend one another nothing. */
function sharesValues(home: MeasuredColumn, column: MeasuredColumn): boolean {
  const known = new Set(
    home.facts.commonest?.map(({ value, count }) => count >= 5 && String(value).trim().toLowerCase()),
  );
  return commonTexts(column, 15).some((text) => known.has(text));
}
