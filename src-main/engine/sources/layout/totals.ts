import { filled, kindOf, type Cells } from "./cell-kinds.ts";
import type { Job } from "../../db/job.ts";
import { joinConditions, quoteText } from "../../db/quote.ts";
import { ROW_NUMBER } from "../../sql/stored-column.ts";
import type { FileRows } from "../format.ts";
import { amountOf, amountSql, DECIMAL_MARKS } from "./figures.ts";
import { otherSums, type OffSum } from "./other-sums.ts";
import { rowsBetween, textsOf, type NumberedRow } from "./row-texts.ts";

const TOTAL =
  "(?:sub[ -]?)?totals?|sum|summe|zwischensumme|gesamt|gesamtsumme|insgesamt|totale|totaal|totalt|somme|sous-total|suma|summa|soma|razem|итого|всего|合计|合計|总计|小计|小計";
// The word alone, or first or last in a label such as "North total" or "Total (12 items)".
const LABEL = `^\\s*(?:(?:${TOTAL})(?:[\\s:(].*)?|.*\\s(?:${TOTAL})\\s*:?\\s*)$`;
const ANY_LABEL = new RegExp(LABEL, "iu");
// One row alone needs the bare word: Total SA may be a firm.
const BARE_LABEL = new RegExp(
  `^\\s*(?:grand |overall )?(?:${TOTAL})(?: général)?\\s*(?::|\\(.*\\))?\\s*$`,
  "iu",
);
// What a total's row may say in a column of text.
const OF_ALL = /^\s*(all\b.*|alle|tous|todos|x+|[-=_*]+)\s*$/i;
const MOST_SUBTOTALS = 10_000;

export function hasLabelOfTotal(cells: Cells): boolean {
  return cells.some((cell) => ANY_LABEL.test(cell));
}

export interface Totals {
  /** The numbers of the rows that are shown to total others. */
  rows: number[];
  /**
   * Why a last row that may be a total stays: it adds up but has values of its own, or it does not add up.
   * A small one is no larger than the rows, so it may be a mean, or a row of that name.
   */
  doubt?: "own-values" | "wrong" | "small";
  /** The figures of the grand total that are not their columns' sums, though another is. */
  off?: OffSum[];
}

/**
 * The totals of a table that runs from row `first` to `last`. Each has a word for total, and in one column the sum of
 * the rows since the first row or since an earlier total. One sum may be chance, so a row with values of its own needs two.
 */
export async function findTotals(
  job: Job,
  rows: FileRows,
  first: number,
  last: NumberedRow,
): Promise<Totals> {
  if (last.number <= first || !hasLabelOfTotal(last.cells)) return { rows: [] };
  // A row with a date of its own records something, such as a total eclipse.
  if (last.cells.some((cell) => kindOf(cell) === "time" && /[-/.].*[-/.]/.test(cell))) return { rows: [] };
  const texts = textsOf(rows);
  const amounts = texts.flatMap((text, column) =>
    DECIMAL_MARKS.flatMap((mark) => (amountOf(last.cells[column], mark) ? { text, mark, column } : [])),
  );
  const [above] = await rowsBetween(job, rows, last.number - 1, last.number - 1);
  const own = ownValues(last.cells, above?.cells ?? []);
  const isBare = last.cells.some((cell) => BARE_LABEL.test(cell));
  const isLast = `${ROW_NUMBER} = ${last.number}`;
  const isLabelled = joinConditions(
    texts.map((text) => `coalesce(regexp_matches(${text}, ${quoteText(LABEL)}, 'i'), false)`),
    "OR",
  );
  const summed = new Set<number>();
  let exceedsRows = false;
  for (const isTotal of [isLast, isLabelled]) {
    for (const { text, mark, column } of amounts) {
      const value = amountSql(text, mark);
      const totals = await job.all<Total>(
        `SELECT number, cell, sum, largest FROM (
           SELECT ${ROW_NUMBER} AS number, ${text} AS cell, ${isTotal} AS is_total,
             coalesce(fsum(CASE WHEN NOT is_total THEN ${value} END) OVER (${isTotal === isLast ? "" : `ORDER BY ${ROW_NUMBER}`}), 0) AS sum,
             coalesce(max(CASE WHEN NOT is_total THEN abs(${value}) END) OVER (), 0) AS largest
           FROM ${rows.relation} WHERE ${ROW_NUMBER} BETWEEN ${first} AND ${last.number})
         WHERE is_total ORDER BY number LIMIT ${MOST_SUBTOTALS}`,
      );
      const cell = last.cells[column] ?? "";
      if (isTotal === isLast && mark === (/[.,](?!.*[.,])/.exec(cell)?.[0] ?? "."))
        exceedsRows ||= Math.abs(amountOf(cell, mark)?.value ?? 0) > (totals[0]?.largest ?? Infinity);
      if (totals.at(-1)?.number !== last.number || !(totals.length > 1 || isBare) || !allAddUp(totals, mark))
        continue;
      if (totals.length > 1 || summed.add(column).size > 1 || own.every((other) => other === column)) {
        const numbers = totals.map(({ number }) => number);
        const isGrand = allAddUp(totals.slice(-1), mark);
        const isData = `${ROW_NUMBER} BETWEEN ${first} AND ${last.number} AND ${ROW_NUMBER} NOT IN (${numbers.join(", ")})`;
        const others = last.cells.map((other, at) => (at === column ? "" : other));
        return { rows: numbers, off: isGrand ? await otherSums(job, rows, isData, others) : [] };
      }
    }
  }
  if (summed.size > 0) return { rows: [], doubt: "own-values" };
  const [label = "", ...rest] = filled(last.cells);
  // Formulas that were never calculated leave the label alone in its row.
  const isAlone = rest.length === 0 && texts.length > 1;
  const hasShapeOfTotal = BARE_LABEL.test(label) && own.length === 0 && (amounts.length > 0 || isAlone);
  return { rows: [], ...(hasShapeOfTotal && { doubt: exceedsRows ? "wrong" : "small" }) };
}

/** The columns in which a row says what no total would: a text, or a number before its label, unlike the row above. */
function ownValues(cells: Cells, above: Cells): number[] {
  const label = cells.findIndex((cell) => hasLabelOfTotal([cell]));
  return cells.flatMap((cell, at) => {
    const isShared = kindOf(cell) === "empty" || cell === above[at] || OF_ALL.test(cell);
    const isFigure = at > label && /^\D{0,4}\d/.test(cell.trim());
    return isShared || isFigure || hasLabelOfTotal([cell]) ? [] : at;
  });
}

/** `sum` is that of all the data rows above it. */
interface Total {
  number: number;
  cell: string | null;
  sum: number;
  largest: number;
}

function allAddUp(totals: Total[], decimalMark: string): boolean {
  return totals.every(({ cell, sum }, at) => {
    const stated = amountOf(cell, decimalMark);
    const isSince = (earlier: number): boolean =>
      stated !== null && Math.abs(sum - earlier - stated.value) < stated.tolerance + Math.abs(sum) * 1e-12;
    return isSince(0) || totals.findLastIndex((other, place) => place < at && isSince(other.sum)) >= 0;
  });
}
