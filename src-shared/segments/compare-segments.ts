import type { Report } from "../schema/report.ts";
import type { Change, ColumnTrend, Segment } from "../schema/segments.ts";
import type { Setup } from "../schema/setup.ts";
import { formatCount, formatShare } from "../wording/numbers.ts";
import { findGaps } from "./gaps.ts";
import { MEASURE_TITLES, RATE_MEASURES, rateMove } from "./rates.ts";
import { baselineOf, grainWindow } from "./time-setup.ts";
import { clockOf } from "./windows.ts";
import { Zone } from "./zones.ts";

// Two rows becoming four is no news. Chance alone parts two counts by about the root of their sum.
const LEAST_COUNT_ERRORS = 3;

/**
 * The report under a setup that differs at most in `compare` and `expected`. It needs no rows.
 * `dataset.run` does this itself from its cache, so a page may call either for `b`.
 */
export function restate(report: Report, setup: Setup): Report {
  const restated = { ...report, setup, segments: compareSegments(report, setup) };
  return { ...restated, gaps: findGaps(restated) };
}

function compareSegments({ segments, trends }: Report, setup: Setup): Segment[] {
  const label = baselineOf(setup);
  const baseline = segments.findIndex((segment) => segment.label === label);
  const zone = grainWindow(setup.grain) === "hour" ? new Zone(setup.timeZone) : null;
  // The hour that a clock shows twice holds two hours of rows.
  const isWhole = ({ partial, start }: Segment): boolean =>
    !partial && (zone === null || start === null || zone.timesShown(clockOf(start)) === 1);
  let previous = -1;
  return segments.map((segment, position) => {
    const at = label === undefined ? previous : baseline;
    const other = segment.apart === null && at !== position ? segments[at] : undefined;
    if (segment.apart === null) previous = position;
    if (other === undefined) return { ...segment, comparedWith: null, largestChange: null };
    const rows = isWhole(segment) && isWhole(other) ? rowChange(other.totalRows, segment.totalRows) : null;
    const largestChange =
      rows ?? rateChange(trends, [at, other.evaluatedRows], [position, segment.evaluatedRows]);
    return { ...segment, comparedWith: at, largestChange };
  });
}

function rowChange(from: number, to: number): Change | null {
  const halvedOrDoubled = from !== to && Math.max(from, to) >= 2 * Math.min(from, to);
  if (!halvedOrDoubled || Math.abs(to - from) < LEAST_COUNT_ERRORS * Math.sqrt(from + to)) return null;
  return { measure: "rows", column: null, from, to, text: `rows ${formatCount(from)} → ${formatCount(to)}` };
}

type Side = [position: number, rows: number];

function rateChange(
  trends: ColumnTrend[],
  [before, beforeRows]: Side,
  [after, afterRows]: Side,
): Change | null {
  let largest: Change | null = null;
  let size = 0;
  for (const trend of trends) {
    for (const measure of RATE_MEASURES) {
      const from = trend[measure]?.[before] ?? 0;
      const to = trend[measure]?.[after] ?? 0;
      const move = Math.abs(rateMove(from, beforeRows, to, afterRows));
      if (move <= size) continue;
      size = move;
      const { column } = trend;
      const text = `${column} ${MEASURE_TITLES[measure]} ${formatShare(from, beforeRows)} → ${formatShare(to, afterRows)}`;
      largest = { measure, column, from: from / beforeRows, to: to / afterRows, text };
    }
  }
  return largest;
}

/** From 0 to 1. A return to health counts half, so that the day of a fault comes before the day after it. */
export function changeSize(change: Change | null): number {
  if (change === null) return 0;
  const { measure, from, to } = change;
  const worsening = measure === "rows" ? (from - to) / Math.max(from, to) : to - from;
  return worsening > 0 ? worsening : -worsening / 2;
}

/** The positions of the segments with the largest changes first, for `o`. The rest keep their order. */
export function largestChangesFirst(segments: readonly Segment[]): number[] {
  const sizes = segments.map(({ largestChange }) => changeSize(largestChange));
  return [...segments.keys()].sort((a, b) => (sizes[b] ?? 0) - (sizes[a] ?? 0));
}
