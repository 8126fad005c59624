import type { Job } from "../../db/job.ts";
import { quoteText } from "../../db/quote.ts";
import type { FileRows } from "../format.ts";
import type { Cells } from "./cell-kinds.ts";
import { amountOf, amountSql, DECIMAL_MARKS, FIGURE } from "./figures.ts";
import { textsOf } from "./row-texts.ts";

export interface OffSum {
  column: number;
  /** A whole number under the sum may be right, as a count of different things is. */
  mayBeDistinct: boolean;
}

/** A column's rows, read with one decimal mark. */
interface Summed {
  rows: number;
  count: number;
  sum: number;
  largest: number;
  decimals: number;
  /** Cells that withhold their number, or show that the mark is the other one. */
  unread: number;
}

/** The figures of a grand total that are neither their column's sum, nor a mean, an extreme or a count of its rows. */
export async function otherSums(job: Job, rows: FileRows, isData: string, total: Cells): Promise<OffSum[]> {
  const readings = textsOf(rows).flatMap((text, column) =>
    DECIMAL_MARKS.flatMap((mark) => {
      const stated = amountOf(total[column], mark);
      return stated && !new RegExp(misfit(mark)).test(total[column] ?? "")
        ? { text, column, mark, stated }
        : [];
    }),
  );
  if (readings.length === 0) return [];
  const sums = await job.all<Summed>(
    `SELECT unnest([${readings.map(({ text, mark }) => summedSql(text, mark)).join(", ")}], recursive := true)
     FROM ${rows.relation} WHERE ${isData}`,
  );
  const verdicts = new Map<number, (OffSum | null)[]>();
  for (const [at, { column, stated }] of readings.entries()) {
    const summed = sums[at];
    if (!summed || summed.count === 0 || summed.unread > 0) continue;
    const { rows: all, count, sum, largest, decimals } = summed;
    // Each row may have been rounded after the total was taken, and such errors mostly cancel.
    const rounding = 10 ** -decimals * Math.min(count / 2, 1.5 * Math.sqrt(count));
    const isRight =
      Math.abs(stated.value - sum) <= stated.tolerance + rounding + Math.abs(sum) * 1e-12 ||
      Math.abs(stated.value) <= largest + stated.tolerance ||
      [all, count].includes(stated.value);
    const mayBeDistinct = decimals === 0 && stated.value > 0 && stated.value < sum;
    verdicts.set(column, [...(verdicts.get(column) ?? []), isRight ? null : { column, mayBeDistinct }]);
  }
  return [...verdicts.values()].flatMap((byMark) => (byMark.includes(null) ? [] : (byMark[0] ?? [])));
}

/** A bound such as <5, or the other mark where it cannot group thousands. */
function misfit(mark: string): string {
  return `[<>]|[${mark === "." ? "," : "."}](\\d{1,2}|\\d{4,})\\D*$`;
}

function summedSql(text: string, mark: string): string {
  const value = amountSql(text, mark);
  const isRead = `regexp_matches(${text}, ${quoteText(FIGURE.source)}) AND NOT regexp_matches(${text}, ${quoteText(misfit(mark))}) AND ${value} IS NOT NULL`;
  return `{rows: count(*)::DOUBLE, count: count(${value})::DOUBLE, sum: fsum(${value}), largest: max(abs(${value})),
    decimals: max(length(regexp_extract(${text}, '[${mark}](\\d+)', 1)))::DOUBLE,
    unread: (count(*) FILTER (trim(${text}) NOT IN ('', '-') AND NOT (${isRead})))::DOUBLE}`;
}
