import type { Window } from "../../../src-shared/schema/sample.ts";
import type { Grain } from "../../../src-shared/schema/time-setup.ts";
import { mostSegments } from "../../../src-shared/segments/time-setup.ts";
import { windowNumber, windowStart } from "../../../src-shared/segments/windows.ts";
import { grainText } from "../../../src-shared/segments/wording.ts";
import { formatCount } from "../../../src-shared/wording/numbers.ts";
import type { Job, Plain } from "../db/job.ts";
import { valueSql } from "../rows/table.ts";
import { RefusedSetting } from "../session/refused-setting.ts";
import type { Cutter, SegmentKey } from "./cutter.ts";

/** A segment's rows. For a window or a chunk, `first` and `last` are where its rows begin and end. */
export interface SegmentCount {
  rows: number;
  first: number;
  last: number;
}
export type SegmentCounts = Map<SegmentKey, SegmentCount>;

/** Counts stored rows, each `weight` times. It stops at one segment past `most`. */
export async function countSegments(
  job: Job,
  stored: string,
  cutter: Cutter,
  most: number,
  weight: string = "1",
): Promise<SegmentCounts> {
  const counts = await job.all<{ segment: Plain; n: number; first: Plain; last: Plain }>(
    `SELECT ${cutter.output("segment")} AS segment, n,
            ${cutter.output("first")} AS first, ${cutter.output("last")} AS last
     FROM (
       SELECT ${cutter.segment("place")} AS segment, ${weight === "1" ? "count(*)" : "sum(weight)"} AS n,
              min(place) AS first, max(place) AS last
       FROM (SELECT ${cutter.place(valueSql)} AS place, ${weight} AS weight FROM ${stored})
       GROUP BY 1 LIMIT ${most + 1}
     )`,
  );
  return new Map(
    counts.map(({ segment, n, first, last }) => [
      cutter.key(segment),
      { rows: n, first: Number(first), last: Number(last) },
    ]),
  );
}

/** Adds up the counts of hours or days into windows that they fit in. */
export function sumInto(window: Window, counts: SegmentCounts): SegmentCounts {
  const sums: SegmentCounts = new Map();
  for (const [key, count] of counts) {
    const start = key === null ? null : windowStart(window, windowNumber(window, Number(key)));
    const { rows, first, last } = sums.get(start) ?? { ...count, rows: 0 };
    sums.set(start, {
      rows: rows + count.rows,
      first: Math.min(first, count.first),
      last: Math.max(last, count.last),
    });
  }
  return sums;
}

export function tooManySegments(grain: Grain, columns: number): RefusedSetting {
  return new RefusedSetting(
    "grain",
    `Cutting ${grainText(grain)} gives more than ${formatCount(mostSegments(columns))} segments, which is the limit. Choose a coarser grain, or fewer rows.`,
  );
}
