import type { Interval } from "../../../src-shared/schema/segments.ts";
import type { Setup } from "../../../src-shared/schema/setup.ts";
import { intervalTitle, lastingAtLeast, type IntervalCount } from "../../../src-shared/segments/intervals.ts";
import { formatDuration } from "../../../src-shared/wording/numbers.ts";
import type { CountedRows } from "../../grid/counted-rows.ts";

export const PERCENTILES = {
  p50Seconds: "P50",
  p90Seconds: "P90",
  p95Seconds: "P95",
  p99Seconds: "P99",
  maxSeconds: "Max",
};

export function durationWords(seconds: number | null): string {
  return seconds === null ? "–" : formatDuration(seconds);
}

export function countRows(
  interval: Interval,
  { label, selection }: Omit<IntervalCount, "rows">,
): CountedRows {
  const within = interval.segment === null ? "" : `${interval.segment} · `;
  return { label: `${within}${intervalTitle(interval)}: ${label.toLowerCase()}`, selection };
}

export function percentileRows(
  interval: Interval,
  setup: Setup,
  key: keyof typeof PERCENTILES,
): CountedRows | null {
  const seconds = interval[key];
  if (seconds === null) return null;
  const label = key === "maxSeconds" ? "the longest" : `${PERCENTILES[key]} or longer`;
  return countRows(interval, { label, selection: lastingAtLeast(interval, setup, seconds) });
}
