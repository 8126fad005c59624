import type { Bin, ColumnProfile } from "../../../src-shared/schema/column-profile.ts";
import type { ValueTest } from "../../../src-shared/schema/selection.ts";
import type { Job } from "../db/job.ts";
import { isFloat, isWholeNumber } from "../db/types.ts";
import { toScalar } from "../db/values.ts";
import { canBeInfinite, isFinite, testCondition, valueCondition } from "../rows/value-condition.ts";
import { Distribution, percentiles } from "./distribution.ts";
import { farRanges } from "./far-ranges.ts";
import { rowsWhere, type GroupedColumn } from "./frequencies.ts";
import { countBins } from "./histogram.ts";
import type { Totals } from "./measure-column.ts";
import type { CategoryMeasures } from "./measured-column.ts";
import { scaleOf, type Scale } from "./scale.ts";
import { quantileGrid } from "./stored-distribution.ts";
import { measureWideIntegers } from "./wide-integers.ts";

/** For numbers and times, whose values lie on a line. */
export function orderedAggregates(column: GroupedColumn): Record<string, string> {
  const count = (applies: boolean, test: ValueTest): string =>
    applies ? rowsWhere(testCondition(test, column, "value")) : "0";
  const number = column.category === "number";
  return {
    min: `min(CASE WHEN ${isFinite("value", column)} THEN value END)::VARCHAR`,
    max: `max(CASE WHEN ${isFinite("value", column)} THEN value END)::VARCHAR`,
    nan: count(isFloat(column.type), "nan"),
    positiveInfinity: count(canBeInfinite(column), "positive-infinity"),
    negativeInfinity: count(canBeInfinite(column), "negative-infinity"),
    zero: count(number, "zero"),
    negative: count(number, "negative"),
  };
}

export async function measureOrdered(
  job: Job,
  column: GroupedColumn,
  totals: Totals,
): Promise<CategoryMeasures> {
  const [positiveInfinity, negativeInfinity] = [
    Number(totals.positiveInfinity),
    Number(totals.negativeInfinity),
  ];
  const counts: Partial<ColumnProfile> = {
    min: toScalar(totals.min as string | null, column),
    max: toScalar(totals.max as string | null, column),
    ...{ infinite: positiveInfinity + negativeInfinity, positiveInfinity, negativeInfinity },
    ...(column.category === "number" && {
      nan: Number(totals.nan),
      zero: Number(totals.zero),
      negative: Number(totals.negative),
    }),
  };
  const scale = scaleOf(column);
  const distribution = await Distribution.of(column.counts, scale.sql, isFinite("value", column), false);
  if (distribution === null) return { profile: counts };

  const { mean, sd } = distribution.moments();
  const iqr = (distribution.percentile(75) - distribution.percentile(25)) / scale.unit;
  const wide = Math.max(-distribution.min, distribution.max) > Number.MAX_SAFE_INTEGER;
  const rounded = wide && !isFloat(column.type);
  const profile: Partial<ColumnProfile> = {
    ...counts,
    mean: scale.toScalar(mean),
    sd: sd === null ? null : sd / scale.unit,
    ...percentiles((percent) => scale.toScalar(distribution.percentile(percent))),
    iqr: Number.isFinite(iqr) ? iqr : null,
    distribution: { grid: quantileGrid(distribution, (point) => scale.toScalar(point)), categories: null },
    ...(wide && isWholeNumber(column.type) && (await measureWideIntegers(job, column, distribution))),
  };
  const bins = histogram(distribution, scale);
  // Where a double and the stored value can fall on different sides of an edge, the bins' own selections count.
  const recount = rounded || column.type === "FLOAT";
  profile.histogram = bins && recount ? await countExactly(job, column, bins, counts) : bins;
  return { profile, facts: { farRanges: farRanges(column.name, distribution, scale, rounded) } };
}

function histogram(distribution: Distribution, scale: Scale): Bin[] | null {
  const edges = scale.edges(distribution.min, distribution.max);
  const bins = countBins(distribution, edges, (edge) => scale.toScalar(edge));
  return bins.length > 0 && bins.every(({ from, to }) => from !== null && to !== null) ? bins : null;
}

async function countExactly(
  job: Job,
  column: GroupedColumn,
  rough: Bin[],
  { min = null, max = null }: Partial<ColumnProfile>,
): Promise<Bin[]> {
  const last = rough.length - 1;
  const bins = rough.map((bin, index) => ({
    from: index === 0 ? min : bin.from,
    to: index === last ? max : bin.to,
  }));
  const counts = bins.map((bin, index) => {
    const range = { type: "range", column: column.name, ...bin, includesTo: index === last } as const;
    return `${rowsWhere(valueCondition(range, column, "value"))} AS "${index}"`;
  });
  const found = await job.one<Record<number, number>>(
    `SELECT ${counts.join(", ")} FROM ${column.frequencies}`,
  );
  return bins.map((bin, index) => ({ ...bin, count: found[index] ?? 0 }));
}
