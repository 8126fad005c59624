import type { ColumnProfile } from "../../../src-shared/schema/column-profile.ts";
import type { Category } from "../../../src-shared/schema/scalar.ts";
import type { Job } from "../db/job.ts";
import { isList } from "../db/types.ts";
import { listValues, rowsWhere, type GroupedColumn } from "./frequencies.ts";
import { measureLengths } from "./lengths.ts";
import { emptyProfile, type CategoryMeasures, type MeasuredColumn } from "./measured-column.ts";
import { measureOrdered, orderedAggregates } from "./ordered.ts";
import { CATEGORIES_READ, categoryCounts } from "./stored-distribution.ts";
import { derivedOfText, measureText, textAggregates } from "./text.ts";

const TOP_VALUES = 10;
const EXAMPLES = 5;

/** One row of aggregates over a frequency table. */
export type Totals = Record<string, string | number | null> & {
  missing: number;
  present: number;
  distinct: number;
};

/** A category declares its aggregates, which share one scan, and then derives its measures from them. */
interface CategoryMeasure {
  aggregates(column: GroupedColumn): Record<string, string>;
  /** Expressions that several of the aggregates use. */
  derived?(column: GroupedColumn): Record<string, string>;
  derive(job: Job, column: GroupedColumn, totals: Totals): Promise<CategoryMeasures> | CategoryMeasures;
}

const CATEGORIES: Record<Category, CategoryMeasure> = {
  number: { aggregates: orderedAggregates, derive: measureOrdered },
  time: { aggregates: orderedAggregates, derive: measureOrdered },
  text: { aggregates: textAggregates, derived: derivedOfText, derive: measureText },
  boolean: {
    aggregates: () => ({ trueCount: rowsWhere("value") }),
    derive: (_job, _column, { trueCount, present }) => ({
      profile: { trueCount: Number(trueCount), falseCount: present - Number(trueCount) },
    }),
  },
  other: {
    aggregates: () => ({}),
    derive: async (_job, column) => ({
      profile: isList(column.type) ? await measureLengths(column) : {},
    }),
  },
};

/** Everything about a column, from its frequency table alone. */
export async function measureColumn(job: Job, column: GroupedColumn): Promise<MeasuredColumn> {
  const category = CATEGORIES[column.category];
  const aggregates = {
    missing: rowsWhere("value IS NULL"),
    present: rowsWhere("value IS NOT NULL"),
    distinct: "count(value)",
    ...category.aggregates(column),
  };
  const totals = await column.counts.aggregate<Totals>(aggregates, category.derived?.(column));
  const { profile, facts } = await category.derive(job, column, totals);
  const { reading, stored } = column;
  return {
    ...column,
    facts: { present: totals.present, ...facts },
    profile: {
      ...emptyProfile(column),
      read: reading && { format: reading.format, missingMarkers: reading.missingMarkers },
      labels: stored.mixedKinds ? [`mixed: ${stored.mixedKinds.join(", ")}`] : [],
      missing: totals.missing,
      distinct: totals.distinct,
      ...profile,
      ...(await commonValues(column, totals, profile)),
    },
  };
}

async function commonValues(
  column: GroupedColumn,
  { distinct }: Totals,
  { distribution = null }: Partial<ColumnProfile>,
): Promise<Pick<ColumnProfile, "top" | "examples" | "distribution">> {
  const hasCategories = column.category === "text" || column.category === "boolean";
  const commonest = await listValues(
    column,
    "value IS NOT NULL",
    "n DESC, value",
    hasCategories ? CATEGORIES_READ : TOP_VALUES,
  );
  const top = commonest.slice(0, TOP_VALUES);
  // Where the commonest values are ties among many, the first in order are not typical, and a hash spreads them.
  const tied = distinct > TOP_VALUES && top[EXAMPLES - 1]?.count === top.at(-1)?.count;
  const typical = tied
    ? await listValues(column, "value IS NOT NULL", "n DESC, hash(value), value", EXAMPLES)
    : top;
  return {
    top,
    examples: typical.slice(0, EXAMPLES).map(({ value }) => value),
    distribution: hasCategories
      ? { grid: distribution?.grid ?? null, categories: categoryCounts(commonest) }
      : distribution,
  };
}
