import type { Report } from "../schema/report.ts";
import type { ColumnTrend, Segment } from "../schema/segments.ts";
import type { Selection } from "../schema/selection.ts";
import { figureAt, isRate, rateMove, THIN_ROWS, wilson, type TrendMeasure } from "./rates.ts";
import { grainWindow } from "./time-setup.ts";
import { clockOf, clockText, windowLabel, windowNumber, windowStart } from "./windows.ts";

// To draw Trends: `trendBars` once for the room there is, `columnsByChange` for the order of the lines,
// then `trendPoints` for each line in view. `figureSelection(bar.selection, column, measure)` opens a point's rows.

/** Of columns that hold steady, about the most that are said to change. */
const FALSE_ALARM_RATE = 0.01;

/** One segment, or neighbours pooled. */
export interface TrendBar {
  /** "2024-01-31", or "2024-01-29 to 2024-01-31". */
  label: string;
  /** Positions in the report's `segments`. None for windows with no rows. */
  segments: number[];
  totalRows: number;
  evaluatedRows: number;
  /** "not-sampled" has rows but none drawn: it gets its own mark, never a short bar. */
  state: "measured" | "thin" | "not-sampled" | "no-rows";
  selection: Selection;
}

export interface TrendPoint {
  /** A rate from 0 to 1, or the figure. Null when nothing was measured. */
  value: number | null;
  /** For a rate, the rows that it counts, out of the bar's evaluated rows. */
  count: number | null;
  /** A sampled rate's 95% Wilson interval; or when `averaged`, the lowest and highest segment. */
  range: [number, number] | null;
  /** Distinct counts and medians do not pool, so a bar of several segments shows their average. */
  averaged: boolean;
}

/** At most `room` bars, evenly over the whole range. Segments that are `apart` are left out. */
export function trendBars({ segments, setup, grain, run }: Report, room: number): TrendBar[] {
  const window = grainWindow(setup.grain);
  const placed = segments.flatMap((segment, position) => {
    const slot = window && segment.start ? windowNumber(window, clockOf(segment.start)) : position;
    return segment.apart === null ? [{ segment, position, slot }] : [];
  });
  const [first, last] = [placed[0]?.slot, placed.at(-1)?.slot];
  if (first === undefined || last === undefined) return [];
  const width = Math.ceil((last - first + 1) / Math.max(1, Math.floor(room)));
  const pools = Array.from({ length: Math.ceil((last - first + 1) / width) }, (): typeof placed => []);
  for (const each of placed) pools[Math.floor((each.slot - first) / width)]?.push(each);

  const labelAt = (slot: number): string =>
    window ? windowLabel(window, slot) : (segments[slot]?.label ?? "");
  return pools.map((pool, index): TrendBar => {
    const from = first + index * width;
    const to = Math.min(last, from + width - 1);
    const totalRows = pool.reduce((sum, { segment }) => sum + segment.totalRows, 0);
    const evaluatedRows = pool.reduce((sum, { segment }) => sum + segment.evaluatedRows, 0);
    const thin = run.precision === "sampled" && evaluatedRows < THIN_ROWS;
    return {
      label: from === to ? labelAt(from) : `${labelAt(from)} to ${labelAt(to)}`,
      segments: pool.map(({ position }) => position),
      totalRows,
      evaluatedRows,
      state: totalRows === 0 ? "no-rows" : evaluatedRows === 0 ? "not-sampled" : thin ? "thin" : "measured",
      selection:
        window && grain?.time
          ? {
              type: "window",
              time: grain.time,
              from: clockText(windowStart(window, from)),
              before: clockText(windowStart(window, to + 1)),
            }
          : { type: "any", of: pool.map(({ segment }) => segment.selection) },
    };
  });
}

/** A point for each bar. */
export function trendPoints(
  { segments, run }: Report,
  trend: ColumnTrend,
  measure: TrendMeasure,
  bars: readonly TrendBar[],
): TrendPoint[] {
  return bars.map((bar): TrendPoint => {
    let [sum, weights, low, high, measured] = [0, 0, Infinity, -Infinity, 0];
    for (const position of bar.segments) {
      const figure = figureAt(trend, measure, segments, position);
      if (figure === null) continue;
      const weight = measure === "mean" ? finiteRows(trend, segments, position) : 1;
      sum += figure * weight;
      weights += weight;
      low = Math.min(low, figure);
      high = Math.max(high, figure);
      measured++;
    }
    if (measured === 0) return { value: null, count: null, range: null, averaged: false };
    if (isRate(measure)) {
      const range = run.precision === "sampled" ? wilson(sum, bar.evaluatedRows) : null;
      return { value: sum / bar.evaluatedRows, count: sum, range, averaged: false };
    }
    const averaged = measure !== "mean" && measured > 1;
    const value = measured === 1 ? low : sum / weights;
    return { value, count: null, range: averaged ? [low, high] : null, averaged };
  });
}

function finiteRows(trend: ColumnTrend, segments: readonly Segment[], position: number): number {
  const others = (trend.missing?.[position] ?? 0) + (trend.nonFinite?.[position] ?? 0);
  return (segments[position]?.evaluatedRows ?? 0) - others;
}

/** The columns that have this measure, those that change most first. `change` is 0 for one that holds steady. */
export function columnsByChange(
  { segments, trends }: Report,
  measure: TrendMeasure,
): { trend: ColumnTrend; change: number }[] {
  const usable = [...segments.keys()].filter(
    (at) => segments[at]?.apart === null && segments[at].evaluatedRows,
  );
  // A few rows give wild means and distinct counts, which would put every column first.
  const full = usable.filter((at) => !segments[at]?.partial && !segments[at]?.thin);
  const rows = segments.map(({ evaluatedRows }) => evaluatedRows);
  return trends
    .flatMap((trend) => {
      const figures = trend[measure];
      if (figures === null) return [];
      const change = isRate(measure)
        ? largestRateMove(figures, rows, usable)
        : relativeSpread(figures, full.length > 1 ? full : usable, measure === "distinct" ? 0 : null);
      return [{ trend, change }];
    })
    .sort((a, b) => b.change - a.change);
}

/** The furthest that one segment's rate is from that of all the others, beyond noise. */
function largestRateMove(counts: (number | null)[], rows: number[], positions: number[]): number {
  let [allCount, allRows, largest] = [0, 0, 0];
  for (const at of positions) {
    allCount += counts[at] ?? 0;
    allRows += rows[at] ?? 0;
  }
  if (allCount === 0) return 0;
  // The z-test alone is passed by chance in one of many small segments. A likelihood ratio allows for both.
  const leastGain = Math.log(positions.length / FALSE_ALARM_RATE);
  for (const at of positions) {
    const count = counts[at] ?? 0;
    const own = rows[at] ?? 0;
    const move = Math.abs(rateMove(allCount - count, allRows - own, count, own));
    if (move <= largest) continue;
    const gain = fit(count, own) + fit(allCount - count, allRows - own) - fit(allCount, allRows);
    if (gain >= leastGain) largest = move;
  }
  return largest;
}

/** The log-likelihood of a count at its own rate. */
function fit(count: number, rows: number): number {
  const term = (part: number): number => (part === 0 ? 0 : part * Math.log(part / rows));
  return term(count) + term(rows - count);
}

function relativeSpread(figures: (number | null)[], positions: number[], absent: number | null): number {
  let [low, high] = [Infinity, -Infinity];
  for (const at of positions) {
    const figure = figures[at] ?? absent;
    if (figure === null) continue;
    low = Math.min(low, figure);
    high = Math.max(high, figure);
  }
  return high > low ? (high - low) / (Math.abs(high) + Math.abs(low)) : 0;
}
