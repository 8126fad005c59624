import type { Category } from "../../../src-shared/schema/scalar.ts";
import type { Job } from "../db/job.ts";
import { isList } from "../db/types.ts";
import { commonValues } from "./common-values.ts";
import { rowsWhere, totalsOf, type GroupedColumn } from "./frequencies.ts";
import { measureLengths } from "./lengths.ts";
import { emptyProfile, type CategoryMeasures, type MeasuredColumn } from "./measured-column.ts";
import { measureOrdered } from "./ordered.ts";
import { categoryCounts } from "./stored-distribution.ts";
import { measureText } from "./text.ts";

type CategoryMeasure = (job: Job, column: GroupedColumn, tables: string[]) => Promise<CategoryMeasures>;

const CATEGORIES: Record<Category, CategoryMeasure> = {
  number: measureOrdered,
  time: measureOrdered,
  text: measureText,
  async boolean(_job, column) {
    const { present, distinct, trueCount } = await totalsOf<{ trueCount: number }>(column, {
      trueCount: rowsWhere("value"),
    });
    const { commonest, ...common } = await commonValues(column, distinct);
    const distribution = { grid: null, categories: categoryCounts(commonest) };
    return {
      facts: { present },
      profile: { distinct, trueCount, falseCount: present - trueCount, ...common, distribution },
    };
  },
  async other(_job, column) {
    const { present, distinct } = await totalsOf(column, {});
    const { top, examples } = await commonValues(column, distinct);
    const lengths = isList(column.type) ? await measureLengths(column) : {};
    return { facts: { present }, profile: { distinct, top, examples, ...lengths } };
  },
};

/** Everything about a column of `rows` rows, from its frequency table alone. */
export async function measureColumn(
  job: Job,
  column: GroupedColumn,
  rows: number,
  tables: string[],
): Promise<MeasuredColumn> {
  const { profile, facts } = await CATEGORIES[column.category](job, column, tables);
  const { reading, stored } = column;
  return {
    ...column,
    facts,
    profile: {
      ...emptyProfile(column),
      read: reading && { format: reading.format, missingMarkers: reading.missingMarkers },
      labels: stored.mixedKinds ? [`mixed: ${stored.mixedKinds.join(", ")}`] : [],
      missing: rows - facts.present,
      ...profile,
    },
  };
}
