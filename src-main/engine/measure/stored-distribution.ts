import { bisectRight, range } from "d3-array";
import type { ValueCount } from "../../../src-shared/schema/column-profile.ts";
import type { Scalar } from "../../../src-shared/schema/scalar.ts";
import type { CategoryCounts, Grid } from "../../../src-shared/schema/stored-distribution.ts";
import type { Distribution } from "./distribution.ts";

const GRID_POINTS = 101;
const MOST_CATEGORIES = 200;
const LONGEST_CATEGORY = 200;

/** One more than are kept, since its count bounds all the others. */
export const CATEGORIES_READ = MOST_CATEGORIES + 1;

/** Points are values that rows really hold, so that the counts beside them are exact. */
export function quantileGrid(distribution: Distribution, toScalar: (point: number) => Scalar): Grid {
  const { values, count } = distribution;
  const held =
    values.length <= GRID_POINTS
      ? values
      : range(GRID_POINTS).map((percent) => distribution.valueOfRank(distribution.locate(percent).lower));
  const points = [...new Set(held)];
  return {
    points: points.map((point) => toScalar(point)),
    below: points.map((point) => distribution.countBelow(point)),
    upTo: points.map((point) => {
      const next = values[bisectRight(values, point)];
      return next === undefined ? count : distribution.countBelow(next);
    }),
  };
}

/** From the commonest values, in order. Those that tie with the first one left out go too, so a column of identifiers keeps none. */
export function categoryCounts(commonest: ValueCount[]): CategoryCounts {
  const othersAtMost = commonest[MOST_CATEGORIES]?.count ?? 0;
  const kept = commonest.filter(
    ({ value, count }) => count > othersAtMost && String(value).length <= LONGEST_CATEGORY,
  );
  return { values: kept.map(({ value }) => value), counts: kept.map(({ count }) => count), othersAtMost };
}
