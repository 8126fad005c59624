import { kindOf, type Cells } from "./cell-kinds.ts";
import type { Job } from "../../db/job.ts";
import { joinConditions, quoteText } from "../../db/quote.ts";
import { ROW_NUMBER } from "../../sql/stored-column.ts";
import type { FileRows } from "../format.ts";
import { textsOf, type NumberedRow } from "./row-texts.ts";

const TOTAL =
  "(?:sub[ -]?)?totals?|sum|summe|zwischensumme|gesamt|gesamtsumme|insgesamt|totale|totaal|totalt|somme|sous-total|suma|summa|soma|razem|итого|всего|合计|合計|总计|小计|小計";
// The word alone, or first or last in a label such as "North total" or "Total (12 items)".
const LABEL = `^\\s*(?:(?:${TOTAL})(?:[\\s:(].*)?|.*\\s(?:${TOTAL})\\s*:?\\s*)$`;
// One row alone needs the bare word: Total SA may be a firm.
const BARE_LABEL = new RegExp(
  `^\\s*(?:grand |overall )?(?:${TOTAL})(?: général)?\\s*(?::|\\(.*\\))?\\s*$`,
  "iu",
);
const MOST_SUBTOTALS = 10_000;

export function hasLabelOfTotal(cells: Cells): boolean {
  return cells.some((cell) => new RegExp(LABEL, "iu").test(cell));
}

/**
 * The numbers of the rows that total others, in a table that runs from row `first` to `last`. Each has a word for
 * total, and in one column the sum of the rows since the first row or since an earlier total.
 */
export async function findTotals(
  job: Job,
  rows: FileRows,
  first: number,
  last: NumberedRow,
): Promise<number[]> {
  if (last.number <= first || !hasLabelOfTotal(last.cells)) return [];
  // A row with a date of its own records something, such as a total eclipse.
  if (last.cells.some((cell) => kindOf(cell) === "time" && /[-/.].*[-/.]/.test(cell))) return [];
  const texts = textsOf(rows);
  const amounts = texts.flatMap((text, at) =>
    [".", ","].flatMap((mark) => (amountOf(last.cells[at], mark) ? { text, mark } : [])),
  );
  const isLast = `${ROW_NUMBER} = ${last.number}`;
  const isLabelled = joinConditions(
    texts.map((text) => `coalesce(regexp_matches(${text}, ${quoteText(LABEL)}, 'i'), false)`),
    "OR",
  );
  for (const isTotal of [isLast, isLabelled]) {
    for (const { text, mark } of amounts) {
      const value = `TRY_CAST(replace(regexp_replace(${text}, '[^0-9${mark}-]', '', 'g'), ',', '.') AS DOUBLE) * if(${text} LIKE '(%)', -1, 1)`;
      const totals = await job.all<Total>(
        `SELECT number, cell, sum FROM (
           SELECT ${ROW_NUMBER} AS number, ${text} AS cell, ${isTotal} AS is_total,
             coalesce(fsum(CASE WHEN NOT is_total THEN ${value} END) OVER (${isTotal === isLast ? "" : `ORDER BY ${ROW_NUMBER}`}), 0) AS sum
           FROM ${rows.relation} WHERE ${ROW_NUMBER} BETWEEN ${first} AND ${last.number})
         WHERE is_total ORDER BY number LIMIT ${MOST_SUBTOTALS}`,
      );
      if (
        (totals.length > 1 || last.cells.some((cell) => BARE_LABEL.test(cell))) &&
        totals.at(-1)?.number === last.number &&
        allAddUp(totals, mark)
      )
        return totals.map(({ number }) => number);
    }
  }
  return [];
}

/** `sum` is that of all the data rows above it. */
interface Total {
  number: number;
  cell: string | null;
  sum: number;
}

function allAddUp(totals: Total[], decimalMark: string): boolean {
  return totals.every(({ cell, sum }, at) => {
    const stated = amountOf(cell, decimalMark);
    const isSince = (earlier: number): boolean =>
      stated !== null && Math.abs(sum - earlier - stated.value) < stated.tolerance + Math.abs(sum) * 1e-12;
    return isSince(0) || totals.findLastIndex((other, place) => place < at && isSince(other.sum)) >= 0;
  });
}

/** A total is right to as many decimals as it shows. */
function amountOf(
  cell: string | null | undefined,
  decimalMark: string,
): { value: number; tolerance: number } | null {
  if (!cell || !/^\D{0,4}\d[\d.,'\s]*\D{0,4}$/.test(cell)) return null;
  const digits = cell.replace(new RegExp(`[^0-9${decimalMark}-]`, "g"), "").replace(",", ".");
  const value = Number(digits) * (cell.startsWith("(") ? -1 : 1);
  return Number.isFinite(value)
    ? { value, tolerance: 0.5 * 10 ** -(digits.split(".")[1]?.length ?? 0) }
    : null;
}
