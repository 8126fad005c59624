import { pairs, tickStep } from "d3-array";
import { utcDay, utcMonday, utcTickInterval } from "d3-time";
import type { Bin } from "../../../src-shared/schema/column-profile.ts";
import type { Scalar } from "../../../src-shared/schema/scalar.ts";
import type { Distribution } from "./distribution.ts";

// Round steps make the real number of bins anything from about two thirds of this to half as many again.
const WANTED_BINS = 24;
const DAY_MS = 86_400_000;

/** Round edges that take in min and max. Whole numbers get whole edges, the last of them above max. */
export function numberEdges(min: number, max: number, whole: boolean): number[] {
  const step = Math.max(tickStep(0, max / WANTED_BINS - min / WANTED_BINS, 1), whole ? 1 : 0);
  const first = Math.floor(min / step);
  const last = whole ? Math.floor(max / step) + 1 : Math.ceil(max / step);
  if (min === max || !(last - first <= WANTED_BINS * 3)) return [min, max];
  const edges = Array.from({ length: last - first + 1 }, (_, index) =>
    Number(((first + index) * step).toPrecision(15)),
  );
  const sound = edges.every(Number.isFinite) && pairs(edges).every(([from, to]) => from < to);
  if (!sound || edges.length < 2) return [min, max];
  return edges.with(0, Math.min(edges[0] ?? min, min)).with(-1, Math.max(edges.at(-1) ?? max, max));
}

/** Calendar edges, in microseconds like min and max. */
export function timeEdges(min: number, max: number, wholeDays: boolean): number[] {
  const [start, end] = [new Date(Math.floor(min / 1000)), new Date(Math.floor(max / 1000))];
  const days = (Number(end) - Number(start)) / DAY_MS;
  const weeks = days > WANTED_BINS * 2 && days < WANTED_BINS * 14;
  const daily = days <= WANTED_BINS * 2 && (wholeDays || days > WANTED_BINS / 2);
  const interval = weeks ? utcMonday : daily ? utcDay : utcTickInterval(start, end, WANTED_BINS);
  if (interval === null || min === max) return [min, max];
  const after = interval.offset(interval.floor(end));
  return [...interval.range(interval.floor(start), after), after].map((edge) => Number(edge) * 1000);
}

export function countBins(
  distribution: Distribution,
  edges: number[],
  toScalar: (edge: number) => Scalar,
): Bin[] {
  return pairs(edges).map(([from, to], index) => ({
    from: toScalar(from),
    to: toScalar(to),
    count:
      (index === edges.length - 2 ? distribution.count : distribution.countBelow(to)) -
      distribution.countBelow(from),
  }));
}
