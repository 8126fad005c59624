import type { Interval } from "../../../src-shared/schema/segments.ts";
import type { Selection } from "../../../src-shared/schema/selection.ts";
import type { Setup } from "../../../src-shared/schema/setup.ts";
import { BIN_ENDS, thresholdMicros } from "../../../src-shared/segments/intervals.ts";
import { timeSource } from "../../../src-shared/segments/time-setup.ts";
import type { Counter } from "../counts/counter.ts";
import type { Job, Plain } from "../db/job.ts";
import { measureBySegment } from "../measure/by-segment.ts";
import type { Distribution } from "../measure/distribution.ts";
import { timeSql } from "../sql/time-sql.ts";
import { valueSql, type TableColumn } from "../sql/typed-rows.ts";
import type { Cutter, SegmentKey } from "./cutter.ts";

/** What a row can lack; each is a bit of `lacks`. */
const LACKS = ["missingStart", "unparsedStart", "missingEnd", "unparsedEnd"] as const;

export interface IntervalToMeasure {
  /** As the setup names the start and the end. */
  names: [string, string];
  columns: [TableColumn, TableColumn];
  cutter: Cutter | undefined;
}

interface Group {
  segment: Plain;
  /** Null without both ends. */
  bin: number | null;
  lacks: number;
  n: number;
  over: number;
  longest: number | null;
}

/** One pass makes a frequency table of durations by segment. The figures have no label or selection yet. */
export async function measureInterval(
  job: Job,
  counter: Counter,
  setup: Setup,
  interval: IntervalToMeasure,
): Promise<{ total: Interval; bySegment: Map<SegmentKey, Interval> }> {
  const { cutter, names } = interval;
  const durations = await counter.combinations(...durationSteps(setup, interval));
  const threshold = thresholdMicros(setup);
  const output = (segment: string): string => cutter?.output(segment) ?? segment;
  const distributions = (
    segment: string,
    shown: (sql: string) => string,
  ): ReturnType<typeof measureBySegment<object>> =>
    measureBySegment(
      job,
      `(SELECT ${segment} AS segment, micros, n FROM ${durations})`,
      { output: shown, number: "micros::DOUBLE" },
      {},
    );
  const bins = BIN_ENDS.map((end, bin) => `WHEN micros <= ${end} THEN ${bin}`).join(" ");
  const [groups, [overall], each] = await Promise.all([
    job.all<Group>(
      `SELECT ${output("segment")} AS segment, bin, lacks, sum(n) AS n, max(micros) AS longest,
              sum(CASE WHEN micros > ${threshold ?? "NULL"} THEN n ELSE 0 END) AS "over"
       FROM (SELECT *, CASE ${bins} WHEN micros IS NOT NULL THEN ${BIN_ENDS.length} END AS bin FROM ${durations})
       GROUP BY 1, 2, 3`,
    ),
    distributions("0", String),
    cutter ? distributions("segment", output) : [],
  ]);

  const total = { ...emptyInterval(names, threshold), ...percentilesOf(overall?.distribution) };
  const bySegment = new Map<SegmentKey, Interval>();
  for (const { segment, distribution } of each)
    bySegment.set(cutter?.key(segment) ?? null, {
      ...emptyInterval(names, threshold),
      ...percentilesOf(distribution),
    });
  for (const group of groups) {
    add(total, group);
    const own = cutter && bySegment.get(cutter.key(group.segment));
    if (own) add(own, group);
  }
  return { total, bySegment };
}

function percentilesOf(micros: Distribution | null | undefined): Partial<Interval> {
  if (!micros) return {};
  const at = (percent: number): number => Math.round(micros.percentile(percent) * 100) / 100 / 1e6;
  return { p50Seconds: at(50), p90Seconds: at(90), p95Seconds: at(95), p99Seconds: at(99) };
}

function durationSteps(
  setup: Setup,
  { columns: [start, end], cutter }: IntervalToMeasure,
): Record<string, string>[] {
  const from = timeSql(timeSource(setup, start.name), start, "start_value");
  const to = timeSql(timeSource(setup, end.name), end, "end_value");
  const lacks = `(CASE WHEN started IS NOT NULL THEN 0 WHEN start_written THEN 2 ELSE 1 END
    + CASE WHEN ended IS NOT NULL THEN 0 WHEN end_written THEN 8 ELSE 4 END)::TINYINT`;
  return [
    { segment: cutter?.segment(cutter.place) ?? "0", start_value: valueSql(start), end_value: valueSql(end) },
    {
      segment: "segment",
      started: from.micros,
      start_written: from.written,
      ended: to.micros,
      end_written: to.written,
    },
    { segment: "segment", micros: "ended - started", lacks },
  ];
}

function emptyInterval([start, end]: [string, string], threshold: number | null): Interval {
  const selection: Selection = { type: "all" };
  return {
    ...{ segment: null, start, end, rows: 0, bothEnds: 0 },
    ...{ missingStart: 0, missingEnd: 0, unparsedStart: 0, unparsedEnd: 0 },
    ...{ negative: 0, zero: 0, over: threshold === null ? null : 0 },
    ...{ p50Seconds: null, p90Seconds: null, p95Seconds: null, p99Seconds: null, maxSeconds: null },
    ...{ histogram: [], selection },
  };
}

function add(interval: Interval, { bin, lacks, n, over, longest }: Group): void {
  interval.rows += n;
  for (const [bit, lack] of LACKS.entries()) if (lacks & (1 << bit)) interval[lack] += n;
  if (bin === null || longest === null) return;
  const { histogram } = interval;
  while (histogram.length <= bin) histogram.push(0);
  histogram[bin] = (histogram[bin] ?? 0) + n;
  interval.bothEnds += n;
  [interval.negative = 0, interval.zero = 0] = histogram;
  if (interval.over !== null) interval.over += over;
  interval.maxSeconds = Math.max(interval.maxSeconds ?? -Infinity, longest / 1e6);
}
