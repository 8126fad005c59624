import type { ValueTest } from "../../../src-shared/schema/selection.ts";
import { rowsWhere } from "../counts/counter.ts";
import type { Job } from "../db/job.ts";
import { comparable } from "../db/scalars.ts";
import { testCondition } from "../sql/value-condition.ts";
import { commonValues, rankValues } from "./common-values.ts";
import { measureLengths } from "./lengths.ts";
import type { CategoryMeasures } from "./measured-column.ts";
import { CATEGORIES_READ, categoryCounts } from "./stored-distribution.ts";
import { totalsOf, type CountedColumn } from "./tally.ts";

const COUNTED = [
  "empty",
  "blank",
  "garbled",
  "padded",
  "digits",
  "whole-number",
  "decimal",
  "date",
  "date-time",
] as const satisfies ValueTest[];

type TextTotals = Record<(typeof COUNTED)[number], number> & Record<"min" | "max", string | null>;

function textTotals(column: CountedColumn): ReturnType<typeof totalsOf<TextTotals>> {
  const text = comparable("value", column);
  const passing = (test: ValueTest): string => {
    const condition = testCondition(test, column, "value");
    if (test === "decimal") return "is_number";
    // Only a number can pass these, which spares other text their patterns.
    return test === "digits" || test === "whole-number"
      ? `CASE WHEN is_number THEN ${condition} END`
      : condition;
  };
  const counts = Object.fromEntries(COUNTED.map((test) => [test, rowsWhere(passing(test))]));
  return totalsOf<TextTotals>(
    column,
    {
      min: `min(${text})`,
      max: `max(${text})`,
      ...(counts as Record<(typeof COUNTED)[number], string>),
    },
    { is_number: testCondition("decimal", column, "value") },
  );
}

export async function measureText(_job: Job, column: CountedColumn): Promise<CategoryMeasures> {
  const totals = await textTotals(column);
  const { present, distinct, min, max, empty, blank, garbled, padded, digits, decimal, date } = totals;
  const { length, distribution } = await measureLengths(column);
  const { commonest, top, examples } = await commonValues(rankValues(column), distinct, CATEGORIES_READ);
  return {
    profile: {
      ...{ distinct, min, max, empty, blank, length, top, examples },
      parses: { wholeNumber: totals["whole-number"], decimal, date, dateTime: totals["date-time"] },
      distribution: { grid: distribution?.grid ?? null, categories: categoryCounts(commonest) },
    },
    facts: {
      present,
      garbled,
      padded,
      commonest,
      // Only a column that is mostly digits can be a code.
      ...(digits * 2 > present && { digits: { rows: digits, ...(await describeDigits(column)) } }),
    },
  };
}

function describeDigits(column: CountedColumn): Promise<{ leadingZero: number; width: number | null }> {
  return column.counts.aggregate<{ leadingZero: number; width: number | null }>(
    {
      leadingZero: rowsWhere("digits LIKE '0_%'"),
      width: "CASE WHEN min(strlen(digits)) = max(strlen(digits)) THEN min(strlen(digits)) END",
    },
    { derived: { digits: `CASE WHEN ${testCondition("digits", column, "value")} THEN value::VARCHAR END` } },
  );
}
