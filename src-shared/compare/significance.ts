import chiSquaredCdf from "@stdlib/stats-base-dists-chisquare-cdf";
import { sum } from "d3-array";
import type { Pair } from "./column-pair.ts";

/** Below this expected count, the chi-squared distribution no longer describes a cell. */
const LEAST_EXPECTED = 5;

function chiSquaredTail(statistic: number, freedom: number): number {
  return freedom < 1 || !(statistic > 0) ? 1 : 1 - chiSquaredCdf(statistic, freedom);
}

/** Two-sample Kolmogorov-Smirnov. On each side, 4D²nm / (n + m) tends to chi-squared with 2 degrees of freedom. */
export function kolmogorovSmirnov(gap: number, { baseline: n, current: m }: Pair<number>): number {
  return Math.min(1, 2 * chiSquaredTail((4 * gap ** 2 * n * m) / (n + m), 2));
}

/** Whether two rates differ: chi-squared with Yates's correction. */
export function twoRates(hits: Pair<number>, { baseline: n, current: m }: Pair<number>): number {
  const all = hits.baseline + hits.current;
  const excess = Math.max(0, Math.abs(hits.baseline * m - hits.current * n) - (n + m) / 2);
  return chiSquaredTail(((n + m) * excess ** 2) / (n * m * all * (n + m - all)), 1);
}

/** Whether two sets of counts have the same shares: Pearson's chi-squared, with the rare cells pooled. */
export function sameShares(cells: Pair<number>[]): number {
  const total = (some: Pair<number>[]): Pair<number> => ({
    baseline: sum(some, (cell) => cell.baseline),
    current: sum(some, (cell) => cell.current),
  });
  const sizes = total(cells);
  const isRare = (cell: Pair<number>): boolean => cell.baseline + cell.current < fewestTested(sizes);
  const tested = [...cells, total(cells.filter(isRare))].filter((cell) => !isRare(cell));
  return pearson(tested, sizes, tested.length - 1);
}

/** The rows that a cell needs on both sides together. */
export function fewestTested({ baseline: n, current: m }: Pair<number>): number {
  return (LEAST_EXPECTED * (n + m)) / Math.min(n, m);
}

export function pearson(
  cells: Pair<number>[],
  { baseline: n, current: m }: Pair<number>,
  freedom: number,
): number {
  const statistic = sum(
    cells,
    ({ baseline, current }) => (baseline * m - current * n) ** 2 / (n * m * (baseline + current)),
  );
  return chiSquaredTail(statistic, freedom);
}

/** A bound on the chance that any of `categories` would have `rows` rows, all on the side with `share` of the rows. */
export function allOnOneSide(rows: number, share: number, categories: number): number {
  return Math.min(1, categories * share ** rows);
}
