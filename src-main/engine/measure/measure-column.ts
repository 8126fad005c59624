import type { ColumnProfile } from "../../../src-shared/schema/column-profile.ts";
import type { Category } from "../../../src-shared/schema/scalar.ts";
import type { Job } from "../db/job.ts";
import { isList } from "../db/types.ts";
import { toScalar } from "../db/values.ts";
import { rowsWhere, type GroupedColumn } from "./frequencies.ts";
import { measureLengths } from "./lengths.ts";
import { emptyProfile, type CategoryMeasures, type MeasuredColumn } from "./measured-column.ts";
import { measureOrdered, orderedAggregates } from "./ordered.ts";
import { measureText, textAggregates } from "./text.ts";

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
  derive(job: Job, column: GroupedColumn, totals: Totals): Promise<CategoryMeasures> | CategoryMeasures;
}

const CATEGORIES: Record<Category, CategoryMeasure> = {
  number: { aggregates: orderedAggregates, derive: measureOrdered },
  time: { aggregates: orderedAggregates, derive: measureOrdered },
  text: { aggregates: textAggregates, derive: measureText },
  boolean: {
    aggregates: () => ({ trueCount: rowsWhere("value") }),
    derive: (_job, _column, { trueCount, present }) => ({
      profile: { trueCount: Number(trueCount), falseCount: present - Number(trueCount) },
    }),
  },
  other: {
    aggregates: () => ({}),
    derive: async (job, column, { distinct }) => ({
      profile: isList(column.type) ? await measureLengths(job, column, distinct) : {},
    }),
  },
};

/** Everything about a column, from its frequency table alone. */
export async function measureColumn(job: Job, column: GroupedColumn): Promise<MeasuredColumn> {
  const category = CATEGORIES[column.category];
  const aggregates = Object.entries({
    missing: rowsWhere("value IS NULL"),
    present: rowsWhere("value IS NOT NULL"),
    distinct: "count(value)",
    ...category.aggregates(column),
  }).map(([name, sql]) => `${sql} AS "${name}"`);
  const totals = await job.one<Totals>(`SELECT ${aggregates.join(",\n")} FROM ${column.frequencies}`);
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
      ...(await commonValues(job, column)),
    },
  };
}

async function commonValues(
  job: Job,
  column: GroupedColumn,
): Promise<Pick<ColumnProfile, "top" | "examples">> {
  const present = `FROM ${column.frequencies} WHERE value IS NOT NULL`;
  // Among equally common values, a hash spreads the examples over the column.
  const rows = await job.all<{ text: string; n: number; top: boolean }>(
    `SELECT value::VARCHAR AS text, n, top FROM (
       (SELECT value, n, true AS top ${present} ORDER BY n DESC, value LIMIT ${TOP_VALUES})
       UNION ALL
       (SELECT value, n, false ${present} ORDER BY n DESC, hash(value), value LIMIT ${EXAMPLES})
     ) ORDER BY n DESC, value`,
  );
  return {
    top: rows.filter((row) => row.top).map(({ text, n }) => ({ value: toScalar(text, column), count: n })),
    examples: rows.filter((row) => !row.top).map(({ text }) => toScalar(text, column)),
  };
}
