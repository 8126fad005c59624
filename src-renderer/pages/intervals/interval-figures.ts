import type { Interval } from "../../../src-shared/schema/segments.ts";
import { intervalTitle, type IntervalCount } from "../../../src-shared/segments/intervals.ts";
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

export function countRows(interval: Interval, { label, selection }: IntervalCount): CountedRows {
  const within = interval.segment === null ? "" : `${interval.segment} · `;
  return { label: `${within}${intervalTitle(interval)}: ${label.toLowerCase()}`, selection };
}
