import type { ColumnProfile } from "../../../src-shared/schema/column-profile.ts";
import { lengthSql } from "../rows/value-condition.ts";
import { Distribution, percentiles } from "./distribution.ts";
import type { GroupedColumn } from "./frequencies.ts";
import { countBins, numberEdges } from "./histogram.ts";
import { quantileGrid } from "./stored-distribution.ts";

export async function measureLengths(
  column: GroupedColumn,
): Promise<Pick<ColumnProfile, "length" | "distribution">> {
  const lengths = await Distribution.of(column.counts, lengthSql("value", column), "value IS NOT NULL", true);
  if (lengths === null) return { length: null, distribution: null };
  const { min, max } = lengths;
  const quantiles = percentiles((percent) => lengths.percentile(percent));
  const histogram = countBins(lengths, numberEdges(min, max, true), (edge) => edge);
  return {
    length: { min, max, ...lengths.moments(), ...quantiles, iqr: quantiles.p75 - quantiles.p25, histogram },
    distribution: { grid: quantileGrid(lengths, (length) => length), categories: null },
  };
}
