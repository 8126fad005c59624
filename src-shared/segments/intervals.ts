import type { Interval } from "../schema/segments.ts";
import type { Selection } from "../schema/selection.ts";
import type { Setup } from "../schema/setup.ts";
import { parseDuration, toMicros } from "./durations.ts";
import { endColumn, isRole, ROLE_TITLES, timeSource } from "./time-setup.ts";

const EDGES = "1s 5s 15s 30s 1m 2m 5m 10m 15m 30m 1h 2h 4h 8h 12h 1d 2d 3d 7d 14d 30d 90d 365d".split(" ");

/** The longest duration of each bin but the last, in microseconds: negative, zero, then ever wider bins. */
export const BIN_ENDS: readonly number[] = [
  -1,
  0,
  ...EDGES.map((edge) => toMicros(parseDuration(edge) ?? 0)),
];

/** A number of rows with what to call it and what opens it. */
export interface IntervalCount {
  label: string;
  rows: number;
  selection: Selection;
}

type Ends = Pick<Interval, "start" | "end">;

export function isValidityPeriod({ start, end }: Ends): boolean {
  return start === "validFrom" && end === "validTo";
}

/** "event → received", or "validity period". */
export function intervalTitle(ends: Ends): string {
  const title = (name: string): string =>
    isRole(name) ? ROLE_TITLES[name] : name === endColumn({}, name) ? name : `column ${endColumn({}, name)}`;
  return isValidityPeriod(ends) ? "validity period" : `${title(ends.start)} → ${title(ends.end)}`;
}

export function thresholdMicros({ latencyOver }: Setup): number | null {
  const seconds = parseDuration(latencyOver ?? "");
  return seconds === null ? null : toMicros(seconds);
}

function lasting(interval: Interval, setup: Setup, bounds: { over?: number; upTo?: number }): Selection {
  const start = timeSource(setup, endColumn(setup, interval.start));
  const end = timeSource(setup, endColumn(setup, interval.end));
  return { type: "every", of: [interval.selection, { type: "duration", start, end, ...bounds }] };
}

/** `incomplete` is every row without both ends. One row can have two of the reasons for that. */
export type IntervalKey = keyof Interval | "incomplete";

/** An interval's counts in the order to list them, with `key` naming the field. `setup` is the report's. */
export function intervalCounts(interval: Interval, setup: Setup): (IntervalCount & { key: IntervalKey })[] {
  const validity = isValidityPeriod(interval);
  const over = thresholdMicros(setup);
  const lacking = (side: keyof Ends, because: "missing" | "unparsed"): Selection => {
    const time = timeSource(setup, endColumn(setup, interval[side]));
    return { type: "every", of: [interval.selection, { type: "no-time", time, because }] };
  };
  const reasons = [
    ["missingStart", "Missing start", lacking("start", "missing")],
    ["missingEnd", validity ? "Open" : "Missing end", lacking("end", "missing")],
    ["unparsedStart", "Unparsed start", lacking("start", "unparsed")],
    ["unparsedEnd", "Unparsed end", lacking("end", "unparsed")],
  ] as const;
  const counts = [
    ["rows", "Rows", interval.selection],
    ["bothEnds", "Both ends", lasting(interval, setup, {})],
    ["incomplete", "Incomplete", { type: "any", of: reasons.map(([, , rows]) => rows) } satisfies Selection],
    ...reasons,
    ["negative", validity ? "Ends first" : "Negative", lasting(interval, setup, { upTo: -1 })],
    ["zero", "Zero", lasting(interval, setup, { over: -1, upTo: 0 })],
    ["over", `Over ${setup.latencyOver ?? ""}`, lasting(interval, setup, { over: over ?? 0 })],
  ] as const;
  return counts.flatMap(([key, label, selection]) => {
    const rows = key === "incomplete" ? interval.rows - interval.bothEnds : interval[key];
    return rows === null ? [] : [{ key, label, rows, selection }];
  });
}

/** The rows that last as long as a percentile or the maximum, or longer. */
export function lastingAtLeast(interval: Interval, setup: Setup, seconds: number): Selection {
  return lasting(interval, setup, { over: toMicros(seconds) - 1 });
}

/** The histogram, from the first bin that has rows to the last. "30m–1h" is over 30 minutes and up to an hour. */
export function durationBins(interval: Interval, setup: Setup): IntervalCount[] {
  const starts = ["0", ...EDGES];
  const labels = [
    isValidityPeriod(interval) ? "ends first" : "negative",
    "zero",
    ...starts.map((from, index) => (EDGES[index] ? `${from}–${EDGES[index]}` : `over ${from}`)),
  ];
  return interval.histogram
    .map((rows, bin) => ({
      label: labels[bin] ?? "",
      rows,
      selection: lasting(interval, setup, { over: BIN_ENDS[bin - 1], upTo: BIN_ENDS[bin] }),
    }))
    .slice(interval.histogram.findIndex((rows) => rows > 0));
}
