import type { Bin, ColumnProfile } from "../../../src-shared/schema/column-profile.ts";
import type { CountedNumbers } from "../db/count-numbers.ts";
import type { Job } from "../db/job.ts";
import { isFloat, isWholeNumber } from "../db/types.ts";
import { toScalar } from "../db/values.ts";
import { isFinite, valueCondition } from "../rows/value-condition.ts";
import { commonNumbers, commonValues } from "./common-values.ts";
import { Distribution, percentiles } from "./distribution.ts";
import { farRanges } from "./far-ranges.ts";
import { rowsWhere, totalsOf, type GroupedColumn } from "./frequencies.ts";
import { countBins } from "./histogram.ts";
import type { CategoryMeasures } from "./measured-column.ts";
import { scaleOf, type Scale } from "./scale.ts";
import { quantileGrid } from "./stored-distribution.ts";
import { measureWideIntegers } from "./wide-integers.ts";

type ValueFigures = Pick<ColumnProfile, "distinct" | "min" | "max" | "top" | "examples">;

/** For numbers and times, whose values lie on a line. */
export async function measureOrdered(
  job: Job,
  asKept: GroupedColumn,
  tables: string[],
): Promise<CategoryMeasures> {
  const scale = scaleOf(asKept);
  const points = await asKept.counts.sorted(scale.sql, false);
  const { finite, nan, positiveInfinity, negativeInfinity } = splitNonFinite(points);
  const exact = await pointsTellValues(asKept, points, scale);
  const column =
    exact || asKept.counts.isGrouped
      ? asKept
      : { ...asKept, counts: await asKept.counts.regroup("value", tables) };
  const figures = exact ? figuresOfPoints(points, finite.values, scale) : await figuresOfValues(column);

  const distribution = new Distribution(finite.values, finite.counts);
  const infinite = positiveInfinity + negativeInfinity;
  const facts = { present: distribution.count + infinite + nan };
  const negative = distribution.countBelow(0);
  const zero = distribution.countBelow(Number.MIN_VALUE) - negative;
  const counts: Partial<ColumnProfile> = {
    ...{ ...figures, infinite, positiveInfinity, negativeInfinity },
    ...(column.category === "number" && { nan, zero, negative }),
  };
  if (distribution.count === 0) return { profile: counts, facts };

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
  profile.histogram = bins && recount ? await countExactly(column, bins, figures) : bins;
  return { profile, facts: { ...facts, farRanges: farRanges(column.name, distribution, scale, rounded) } };
}

function splitNonFinite({
  values,
  counts,
}: CountedNumbers): { finite: CountedNumbers } & Record<
  "nan" | "positiveInfinity" | "negativeInfinity",
  number
> {
  let end = values.length;
  const takeLast = (value: number): number => (Object.is(values[end - 1], value) ? (counts[--end] ?? 0) : 0);
  const [nan, positiveInfinity] = [takeLast(NaN), takeLast(Infinity)];
  const start = values[0] === -Infinity ? 1 : 0;
  const finite = { values: values.subarray(start, end), counts: counts.subarray(start, end) };
  return { finite, nan, positiveInfinity, negativeInfinity: start === 1 ? (counts[0] ?? 0) : 0 };
}

/** Whether no two values fall on one point, and each can be written from its point. */
async function pointsTellValues(
  column: GroupedColumn,
  { values }: CountedNumbers,
  scale: Scale,
): Promise<boolean> {
  if (Math.max(-(values[0] ?? 0), values.at(-1) ?? 0) > scale.exactWithin) return false;
  if (column.type !== "TIMESTAMP_NS") return true;
  const aggregates = { finer: rowsWhere("epoch_ns(value) % 1000 <> 0") };
  return (await column.counts.aggregate<{ finer: number }>(aggregates, { grouped: false })).finer === 0;
}

function figuresOfPoints(points: CountedNumbers, finite: Float64Array, { toValue }: Scale): ValueFigures {
  const [min = null, max = null] = [finite[0], finite.at(-1)].map((point) =>
    point === undefined ? null : toValue(point),
  );
  return { distinct: points.values.length, min, max, ...commonNumbers(points, toValue) };
}

async function figuresOfValues(column: GroupedColumn): Promise<ValueFigures> {
  const finite = `CASE WHEN ${isFinite("value", column)} THEN value END`;
  const { distinct, min, max } = await totalsOf<Record<"min" | "max", string | null>>(column, {
    min: `min(${finite})::VARCHAR`,
    max: `max(${finite})::VARCHAR`,
  });
  const { top, examples } = await commonValues(column, distinct);
  return { distinct, min: toScalar(min, column), max: toScalar(max, column), top, examples };
}

function histogram(distribution: Distribution, scale: Scale): Bin[] | null {
  const edges = scale.edges(distribution.min, distribution.max);
  const bins = countBins(distribution, edges, (edge) => scale.toScalar(edge));
  return bins.length > 0 && bins.every(({ from, to }) => from !== null && to !== null) ? bins : null;
}

async function countExactly(column: GroupedColumn, rough: Bin[], { min, max }: ValueFigures): Promise<Bin[]> {
  const last = rough.length - 1;
  const bins = rough.map((bin, index) => ({
    from: index === 0 ? min : bin.from,
    to: index === last ? max : bin.to,
  }));
  const counts = bins.map((bin, index): [number, string] => {
    const range = { type: "range", column: column.name, ...bin, includesTo: index === last } as const;
    return [index, rowsWhere(valueCondition(range, column, "value"))];
  });
  const found = await column.counts.aggregate<Record<string, number>>(Object.fromEntries(counts), {
    grouped: false,
  });
  return bins.map((bin, index) => ({ ...bin, count: found[index] ?? 0 }));
}
