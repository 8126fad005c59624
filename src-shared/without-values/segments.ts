import type { Interval, Segment, TimeReport } from "../schema/segments.ts";
import { LEFT_OUT, NO_ROWS, only } from "./only.ts";

/** A segment's label is a value of a column or a stretch of its times, so each gets a number instead. */
export function segmentsWithoutValues(report: TimeReport): TimeReport {
  const { grain, segments, trends, gaps } = report;
  const numbers = new Map<string, string>();
  const numbered = (label: string): string => {
    if (!numbers.has(label)) numbers.set(label, `Segment ${numbers.size + 1}`);
    return numbers.get(label) ?? LEFT_OUT;
  };
  const intervalOf = (interval: Interval): Interval => ({
    segment: interval.segment === null ? null : numbered(interval.segment),
    ...only(interval, "start", "end", "rows", "bothEnds", "missingStart", "missingEnd"),
    ...only(interval, "unparsedStart", "unparsedEnd", "negative", "zero", "over", "histogram"),
    ...only(interval, "p50Seconds", "p90Seconds", "p95Seconds", "p99Seconds", "maxSeconds"),
    selection: NO_ROWS,
  });
  return {
    grain: grain && { time: null, reach: grain.reach },
    segments: segments.map((segment) => segmentOf(segment, numbered(segment.label))),
    trends: trends.map((trend) => ({
      ...only(trend, "column", "missing", "empty", "blank", "nonFinite", "distinct"),
      ...{ mean: null, median: null },
    })),
    gaps: gaps && {
      ...only(gaps, "expected", "empty", "notSampled", "outOfScope"),
      runs: gaps.runs.map((run) => ({ ...only(run, "kind", "windows"), first: LEFT_OUT, last: LEFT_OUT })),
      problem: gaps.problem === null ? null : "Gaps were not checked.",
    },
    intervals: report.intervals.map(intervalOf),
    intervalTotals: report.intervalTotals.map(intervalOf),
  };
}

function segmentOf(segment: Segment, label: string): Segment {
  const { largestChange } = segment;
  return {
    label,
    ...only(segment, "totalRows", "evaluatedRows", "missingRate", "comparedWith", "partial", "thin", "apart"),
    largestChange: largestChange && only(largestChange, "measure", "column", "from", "to", "text"),
    start: null,
    selection: NO_ROWS,
  };
}
