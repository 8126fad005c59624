import { median } from "d3-array";
import type { Window } from "../../../src-shared/schema/sample.ts";
import type { Segment } from "../../../src-shared/schema/segments.ts";
import type { Setup } from "../../../src-shared/schema/setup.ts";
import { THIN_ROWS } from "../../../src-shared/segments/rates.ts";
import { grainWindow } from "../../../src-shared/segments/time-setup.ts";
import { DAY_MS, windowNumber, windowStart } from "../../../src-shared/segments/windows.ts";
import type { SegmentCounts } from "../table/table.ts";
import { inOrder, type Cutter, type SegmentKey } from "./cutter.ts";

const LEAST_STRAY_MS = 10 * 365 * DAY_MS;
const STRAY_SPANS = 10;
const [FIRST_USUAL, LAST_USUAL] = [Date.UTC(1000, 0), Date.UTC(9000, 0)];
const PARTIAL_SHARE = 0.05;

/** The segments in order, by key, with all that their counts tell. `evaluated` is null when it is every row. */
export function listSegments(
  setup: Setup,
  cutter: Cutter,
  totals: SegmentCounts,
  evaluated: SegmentCounts | null,
): Map<SegmentKey, Segment> {
  const keys = inOrder(cutter, totals.keys());
  const window = grainWindow(setup.grain);
  const placed = keys.filter((key) => key !== null);
  const usual = window ? withoutStrays(placed.map(Number)) : placed;
  const inSequence = new Set<SegmentKey>(usual);
  const partial = window
    ? partialWindows(window, usual.map(Number), totals)
    : partialChunks(setup, keys, totals);
  return new Map(
    keys.map((key): [SegmentKey, Segment] => {
      const { rows = 0, last } = totals.get(key) ?? {};
      const evaluatedRows = (evaluated ?? totals).get(key)?.rows ?? 0;
      const { label, start, selection } = cutter.describe(key, key === keys.at(-1) ? last : undefined);
      return [
        key,
        {
          ...{
            label,
            totalRows: rows,
            evaluatedRows,
            missingRate: null,
            largestChange: null,
            comparedWith: null,
          },
          start,
          partial: partial.includes(key),
          thin: evaluated !== null && rows > 0 && evaluatedRows < THIN_ROWS,
          apart: key === null ? "missing" : inSequence.has(key) ? null : "stray",
          selection,
        },
      ];
    }),
  );
}

/** Grows the middle half of the windows outwards, until the next lies ten years and ten times their span away. */
function withoutStrays(all: number[]): number[] {
  const plausible = all.filter((start) => start >= FIRST_USUAL && start < LAST_USUAL);
  const starts = plausible.length > 0 ? plausible : all;
  let low = Math.round((starts.length - 1) / 4);
  let high = starts.length - 1 - low;
  for (;;) {
    const [from = 0, to = 0] = [starts[low], starts[high]];
    const reach = Math.max(LEAST_STRAY_MS, STRAY_SPANS * (to - from));
    if (from - (starts[low - 1] ?? -Infinity) <= reach) low--;
    else if ((starts[high + 1] ?? Infinity) - to <= reach) high++;
    else return starts.slice(low, high + 1);
  }
}

/** The first window if its rows begin later in it than is usual in the others, and the last if they end earlier. */
function partialWindows(window: Window, starts: number[], counts: SegmentCounts): SegmentKey[] {
  const margins = starts.map((start) => {
    const { first = start, last = start } = counts.get(start) ?? {};
    const length = windowStart(window, windowNumber(window, start) + 1) - start;
    return { start, before: (first - start) / length, after: 1 - (last - start) / length };
  });
  const edge = (side: "before" | "after", [own, ...others]: typeof margins): number[] =>
    own && own[side] > (median(others, (other) => other[side]) ?? Infinity) + PARTIAL_SHARE
      ? [own.start]
      : [];
  return [...edge("before", margins), ...edge("after", margins.toReversed())];
}

function partialChunks({ grain, scope }: Setup, keys: SegmentKey[], counts: SegmentCounts): SegmentKey[] {
  if (typeof grain !== "object" || !("chunk" in grain)) return [];
  const [first = null, last = null] = [keys[0], keys.at(-1)];
  return [
    ...((scope?.rows?.from ?? 1) > Number(first) * grain.chunk + 1 ? [first] : []),
    ...((counts.get(last)?.last ?? 0) % grain.chunk === 0 ? [] : [last]),
  ];
}
