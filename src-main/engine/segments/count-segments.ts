import type { Window } from "../../../src-shared/schema/sample.ts";
import type { Grain } from "../../../src-shared/schema/time-setup.ts";
import { mostSegments } from "../../../src-shared/segments/time-setup.ts";
import { windowNumber, windowStart } from "../../../src-shared/segments/windows.ts";
import { grainText } from "../../../src-shared/segments/wording.ts";
import { formatCount } from "../../../src-shared/wording/numbers.ts";
import type { SegmentCount } from "../counts/counter.ts";
import { RefusedSetting } from "../table/refused-setting.ts";
import type { SegmentCounts } from "../table/table.ts";
import type { Cutter } from "./cutter.ts";

export function byKey(cutter: Cutter, counts: SegmentCount[]): SegmentCounts {
  return new Map(
    counts.map(({ segment, rows, first, last }) => [
      cutter.key(segment),
      { rows, first: Number(first), last: Number(last) },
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
