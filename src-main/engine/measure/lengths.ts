import type { ColumnProfile } from "../../../src-shared/schema/column-profile.ts";
import type { Job } from "../db/job.ts";
import { lengthSql } from "../rows/value-condition.ts";
import { Distribution, percentiles } from "./distribution.ts";
import type { GroupedColumn } from "./frequencies.ts";
import { countBins, numberEdges } from "./histogram.ts";

export async function measureLengths(
  job: Job,
  column: GroupedColumn,
  distinct: number,
): Promise<Pick<ColumnProfile, "length">> {
  const lengths = await Distribution.read(
    job,
    `SELECT ${lengthSql("value", column)} AS x, sum(n) AS n FROM ${column.frequencies} WHERE value IS NOT NULL GROUP BY x`,
    distinct,
  );
  if (lengths === null) return { length: null };
  const { min, max } = lengths;
  const quantiles = percentiles((percent) => lengths.percentile(percent));
  const histogram = countBins(lengths, numberEdges(min, max, true), (edge) => edge);
  return {
    length: { min, max, ...lengths.moments(), ...quantiles, iqr: quantiles.p75 - quantiles.p25, histogram },
  };
}
