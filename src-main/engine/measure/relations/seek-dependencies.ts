import { greatest, max, sum } from "d3-array";
import { isFloat } from "../../db/types.ts";
import { isIdentifierName } from "../../values/column-names.ts";
import type { MeasuredColumn } from "../measured-column.ts";
import { neighbours, scatteringStep, type Sighted } from "./sighting.ts";

/** A column is tried against the possible keys among so many columns on each side, and the table's first few. */
export const DEPENDENCY_REACH = 30;
const FIRST_KEYS = 10;
const FEWEST_KEYS = 4;
const MOSTLY = 0.6;
const FEWEST_PAIRS = 20;
const FIRST_LOOK = 48;
/** Agreement beyond chance: of a likely dependency, and of a column that many sources report differently. */
const FIRM = 0.55;
const LOOSE = 0.25;
const DOUBTFUL = 0.9;

/** That one column may decide another, by a glance at the rows. */
export interface Lead {
  key: MeasuredColumn;
  column: MeasuredColumn;
  /** Of the pairs of rows with one key, the share that agree beyond chance. */
  agreement: number;
  /** How many such pairs the key makes, which is more the broader it is. */
  pairs: number;
  disagreeing: number;
  /** Another column that the key decides. */
  witness?: MeasuredColumn | undefined;
  /** Whether the column seems to decide the key too. */
  isMutual?: boolean;
}

interface Key {
  column: MeasuredColumn;
  /** Pairs of rows that share its value, one after the other. */
  pairs: Int32Array;
}

export function repeats({ distinct, facts }: MeasuredColumn): boolean {
  return distinct > 1 && distinct <= 0.7 * facts.present;
}

/** A measurement decides nothing, and neither does a column that is mostly one value, such as zero. */
function couldDecide(column: MeasuredColumn): boolean {
  const isMeasurement =
    column.category === "number" && (isFloat(column.type) || column.type.startsWith("DECIMAL"));
  return (
    repeats(column) &&
    column.distinct >= FEWEST_KEYS &&
    !isMeasurement &&
    (column.profile.top[0]?.count ?? 0) <= MOSTLY * column.facts.present
  );
}

/** Each row is paired with an earlier one of its value, which is not the last, so that sorted rows do not flatter a key. */
function pairUp({ column, cells }: Sighted): Key {
  const rowsOf = new Map<number, number[]>();
  const pairs: number[] = [];
  const step = scatteringStep(cells.length);
  for (let visit = 0, row = 0; visit < cells.length; visit++, row = (row + step) % cells.length) {
    const value = cells[row] ?? NaN;
    if (Number.isNaN(value)) continue;
    const rows = rowsOf.get(value);
    if (rows === undefined) rowsOf.set(value, [row]);
    else {
      pairs.push(row, rows[visit % rows.length] ?? row);
      rows.push(row);
    }
  }
  return { column, pairs: Int32Array.from(pairs) };
}

/** How often two rows agree by chance. */
function chanceOf({ profile: { top }, facts: { present }, distinct }: MeasuredColumn): number {
  const rest = 1 - sum(top, ({ count }) => count) / present;
  return sum(top, ({ count }) => (count / present) ** 2) + rest ** 2 / Math.max(1, distinct - top.length);
}

function leadOf(key: Key, { column, cells }: Sighted, chance: number, commonest: number): Lead | null {
  let [pairs, agreeing, telling] = [0, 0, 0];
  for (let at = 0; at < key.pairs.length; at += 2) {
    // Read from the end, where the rows of large and small groups alike have found a partner.
    const a = cells[key.pairs[key.pairs.length - 1 - at] ?? 0] ?? NaN;
    const b = cells[key.pairs[key.pairs.length - 2 - at] ?? 0] ?? NaN;
    if (a === b) {
      agreeing++;
      if (a !== commonest) telling++;
    } else if (Number.isNaN(a + b)) continue;
    if (++pairs % FIRST_LOOK === 0 && agreeing < pairs * Math.min(0.75, chance + 0.1)) return null;
  }
  if (pairs < FEWEST_PAIRS || telling < FEWEST_PAIRS / 2) return null;
  const agreement = (agreeing / pairs - chance) / (1 - chance);
  // A few slips swamp the agreement of a column that has little variety, or that many sources report.
  const isLenient = column.category === "text" && (chance < 0.05 || agreeing >= 0.9 * pairs);
  if (agreement < (isLenient ? LOOSE : FIRM)) return null;
  return { key: key.column, column, agreement, pairs: key.pairs.length / 2, disagreeing: pairs - agreeing };
}

/** The value that over half the cells hold, if there is one. */
function majorityOf(cells: Float64Array): number {
  let [value, lead] = [NaN, 0];
  for (const cell of cells) {
    if (Number.isNaN(cell)) continue;
    if (lead === 0) value = cell;
    lead += cell === value ? 1 : -1;
  }
  return value;
}

/** A key that explains every row beats one that nearly does, as a postcode beats a town's name. Among equals an identifier wins. */
function bestOf(leads: Lead[]): Lead | undefined {
  const mostPairs = max(leads, ({ pairs }) => pairs) ?? 0;
  const broad = leads.filter(({ pairs }) => pairs >= mostPairs / 2);
  const least = 1 - (max(broad, ({ agreement }) => agreement) ?? 0);
  const equals = broad.filter(({ agreement }) => 1 - agreement <= 1.5 * least);
  return equals.find(({ key }) => isIdentifierName(key.name)) ?? equals[0];
}

/** For each column, the one that most likely decides it. */
export function seekDependencies(columns: readonly Sighted[]): Lead[] {
  const repeating = columns.filter(({ column }) => repeats(column));
  const keys = repeating.map((each) => (couldDecide(each.column) ? pairUp(each) : null));
  const first = keys.filter((key) => key !== null).slice(0, FIRST_KEYS);
  const leadsOf = repeating.map((each, place) => {
    const [chance, commonest] = [chanceOf(each.column), majorityOf(each.cells)];
    return [...new Set([...first, ...neighbours(keys, place, DEPENDENCY_REACH)])].flatMap((key) =>
      key === null || key.column === each.column ? [] : (leadOf(key, each, chance, commonest) ?? []),
    );
  });
  const firm = leadsOf.flat().filter(({ agreement }) => agreement >= 0.8);
  return leadsOf.flatMap((leads) => {
    const best = bestOf(leads);
    if (best === undefined) return [];
    // Rows that are wrong in two columns at once make the one seem to decide the other, so a doubtful best has a rival.
    const broadest = best.agreement < DOUBTFUL ? greatest(leads, ({ pairs }) => pairs) : best;
    return [...new Set([best, broadest ?? best])].map((lead) => {
      const others = firm.filter(({ key, column }) => key === lead.key && column !== lead.column);
      return {
        ...lead,
        witness: greatest(others, ({ column }) => -chanceOf(column))?.column,
        isMutual: firm.some(({ key, column }) => key === lead.column && column === lead.key),
      };
    });
  });
}
