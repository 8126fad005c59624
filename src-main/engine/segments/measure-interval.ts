import type { Interval } from "../../../src-shared/schema/segments.ts";
import type { Selection } from "../../../src-shared/schema/selection.ts";
import type { Setup } from "../../../src-shared/schema/setup.ts";
import { BIN_ENDS, thresholdMicros } from "../../../src-shared/segments/intervals.ts";
import { timeSource } from "../../../src-shared/segments/time-setup.ts";
import { allSettled } from "../db/all-settled.ts";
import type { Job, Plain } from "../db/job.ts";
import { quoteName } from "../db/sql.ts";
import { typedRelation, type TableColumn } from "../rows/table.ts";
import type { Cutter, SegmentKey } from "./cutter.ts";
import { quantilesSql } from "./quantiles-sql.ts";
import { timeSql } from "./time-sql.ts";

const SHARES = [0.5, 0.9, 0.95, 0.99];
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

type Percentiles = { segment: Plain } & Pick<Interval, `p${50 | 90 | 95 | 99}Seconds`>;

/** One pass makes a frequency table of durations by segment. The figures have no label or selection yet. */
export async function measureInterval(
  job: Job,
  rows: { stored: string; count: number },
  setup: Setup,
  interval: IntervalToMeasure,
): Promise<{ total: Interval; bySegment: Map<SegmentKey, Interval> }> {
  const { cutter, names } = interval;
  const durations = job.database.newName("durations");
  const threshold = thresholdMicros(setup);
  try {
    const size = await job.run(`CREATE TABLE ${durations} AS ${durationsSql(rows.stored, setup, interval)}`);
    const output = cutter?.output("segment") ?? "segment";
    const percentiles = (segment: string, shown: string): Promise<Percentiles[]> => {
      const counted = `(SELECT ${segment} AS segment, micros::DOUBLE AS value, n FROM ${durations} WHERE micros IS NOT NULL)`;
      const figures = SHARES.map(
        (share, at) => `round(quantiles[${at + 1}], 2) / 1e6 AS "p${share * 100}Seconds"`,
      );
      return job.all(
        `SELECT ${shown} AS segment, ${figures.join(", ")} FROM (${quantilesSql(counted, SHARES, rows.count / size)})`,
      );
    };
    const bins = BIN_ENDS.map((end, bin) => `WHEN micros <= ${end} THEN ${bin}`).join(" ");
    const groups = await job.all<Group>(
      `SELECT ${output} AS segment, bin, lacks, sum(n) AS n, max(micros) AS longest,
              sum(CASE WHEN micros > ${threshold ?? "NULL"} THEN n ELSE 0 END) AS "over"
       FROM (SELECT *, CASE ${bins} WHEN micros IS NOT NULL THEN ${BIN_ENDS.length} END AS bin FROM ${durations})
       GROUP BY 1, 2, 3`,
    );
    const [[overall] = [], each = []] = await allSettled([
      percentiles("0", "NULL"),
      ...(cutter ? [percentiles("segment", output)] : []),
    ]);

    const total = { ...emptyInterval(names, threshold), ...overall, segment: null };
    const bySegment = new Map<SegmentKey, Interval>();
    for (const group of groups) {
      add(total, group);
      if (cutter === undefined) continue;
      const key = cutter.key(group.segment);
      bySegment.set(key, add(bySegment.get(key) ?? emptyInterval(names, threshold), group));
    }
    for (const found of each) Object.assign(bySegment.get(cutter?.key(found.segment) ?? null) ?? {}, found);
    return { total, bySegment };
  } finally {
    await job.drop([durations]);
  }
}

function durationsSql(stored: string, setup: Setup, { columns, cutter }: IntervalToMeasure): string {
  const [start, end] = columns;
  const [from, to] = [
    timeSql(timeSource(setup, start.name), start),
    timeSql(timeSource(setup, end.name), end),
  ];
  const needed = new Map(
    [...columns, ...(cutter?.column ? [cutter.column] : [])].map((each) => [each.name, each]),
  );
  return `SELECT segment, ended - started AS micros,
      (CASE WHEN started IS NOT NULL THEN 0 WHEN start_written THEN 2 ELSE 1 END
       + CASE WHEN ended IS NOT NULL THEN 0 WHEN end_written THEN 8 ELSE 4 END)::TINYINT AS lacks,
      count(*) AS n
    FROM (
      SELECT ${cutter?.segment(cutter.place(({ name }) => quoteName(name))) ?? "0"} AS segment,
             ${from.micros} AS started, ${from.written} AS start_written,
             ${to.micros} AS ended, ${to.written} AS end_written
      FROM ${typedRelation({ stored, columns: [...needed.values()] })}
    ) GROUP BY ALL`;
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

function add(interval: Interval, { bin, lacks, n, over, longest }: Group): Interval {
  interval.rows += n;
  for (const [bit, lack] of LACKS.entries()) if (lacks & (1 << bit)) interval[lack] += n;
  if (bin === null || longest === null) return interval;
  const { histogram } = interval;
  while (histogram.length <= bin) histogram.push(0);
  histogram[bin] = (histogram[bin] ?? 0) + n;
  interval.bothEnds += n;
  [interval.negative = 0, interval.zero = 0] = histogram;
  if (interval.over !== null) interval.over += over;
  interval.maxSeconds = Math.max(interval.maxSeconds ?? -Infinity, longest / 1e6);
  return interval;
}
