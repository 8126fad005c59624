import { sum } from "d3-array";
import type { ValueCount } from "../schema/column-profile.ts";
import type { Scalar } from "../schema/scalar.ts";
import { holdsFractions, type Pair, type Side } from "./column-pair.ts";

/** Whole numbers with no more values than this may well be codes. */
const MOST_CODES = 20;

/** A column's rows by value, as far as the report keeps them. */
export interface Categories {
  counts: Map<Scalar, number>;
  othersAtMost: number;
  /** Rows with a value, listed or not. */
  total: number;
  /** Whether every value is listed, and a value is held by two rows on average: a set of kinds, not of names. */
  closed: boolean;
}

export function categoriesOf(side: Side): Categories | null {
  const { categories, grid } = side.distribution ?? {};
  const total = side.present ?? 0;
  const codes = side.category === "number" && !holdsFractions(side) && (side.distinct ?? 0) <= MOST_CODES;
  const entries =
    categories?.values.map((value, at) => [value, categories.counts[at] ?? 0] as const) ??
    (codes
      ? grid?.points.map((point, at) => [point, (grid.upTo[at] ?? 0) - (grid.below[at] ?? 0)] as const)
      : null);
  if (!entries || total === 0) return null;
  const counts = new Map(entries);
  const closed = sum(counts.values()) === total && counts.size * 2 <= total;
  return { counts, othersAtMost: categories?.othersAtMost ?? 0, total, closed };
}

/** The values of `side` that `other` is known not to hold, the commonest first. */
export function onlyIn(side: Categories, other: Categories): ValueCount[] {
  if (!other.closed) return [];
  return Array.from(side.counts, ([value, count]) => ({ value, count }))
    .filter(({ value }) => !other.counts.has(value))
    .sort((a, b) => b.count - a.count);
}

export interface CategoryCell extends Pair<number> {
  value: Scalar;
}

/** Rows of each value that either side lists. A count that is not stored is taken as near to no change as it can be. */
export function categoryCells({ baseline, current }: Pair<Categories>): CategoryCell[] {
  const rows = (value: Scalar, side: Categories, other: Categories): number =>
    side.counts.get(value) ??
    Math.min(side.othersAtMost, ((other.counts.get(value) ?? 0) * side.total) / other.total);
  return Array.from(new Set([...baseline.counts.keys(), ...current.counts.keys()]), (value) => ({
    value,
    baseline: rows(value, baseline, current),
    current: rows(value, current, baseline),
  }));
}
