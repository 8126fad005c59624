import type { ValueTest } from "../../../src-shared/schema/selection.ts";
import type { Job } from "../db/job.ts";
import { comparable } from "../db/values.ts";
import { spellingKey } from "../rows/text-conditions.ts";
import { testCondition } from "../rows/value-condition.ts";
import { rowsWhere, type GroupedColumn } from "./frequencies.ts";
import { measureLengths } from "./lengths.ts";
import type { Totals } from "./measure-column.ts";
import type { CategoryMeasures } from "./measured-column.ts";

const COUNTED = [
  "empty",
  "blank",
  "garbled",
  "digits",
  "whole-number",
  "decimal",
  "date",
  "date-time",
] as const satisfies ValueTest[];

export function derivedOfText(column: GroupedColumn): Record<string, string> {
  return { is_number: testCondition("decimal", column, "value") };
}

export function textAggregates(column: GroupedColumn): Record<string, string> {
  const text = comparable("value", column);
  const passing = (test: ValueTest): string => {
    const condition = testCondition(test, column, "value");
    if (test === "decimal") return "is_number";
    // Only a number can pass these, which spares other text their patterns.
    return test === "digits" || test === "whole-number"
      ? `CASE WHEN is_number THEN ${condition} END`
      : condition;
  };
  return {
    min: `min(${text})`,
    max: `max(${text})`,
    unnormalised: rowsWhere(`${spellingKey(text)} <> ${text}`),
    ...Object.fromEntries(COUNTED.map((test) => [test, rowsWhere(passing(test))])),
  };
}

export async function measureText(
  _job: Job,
  column: GroupedColumn,
  totals: Totals,
): Promise<CategoryMeasures> {
  const count = (test: (typeof COUNTED)[number]): number => Number(totals[test]);
  const digits = count("digits");
  return {
    profile: {
      min: totals.min,
      max: totals.max,
      empty: count("empty"),
      blank: count("blank"),
      parses: {
        wholeNumber: count("whole-number"),
        decimal: count("decimal"),
        date: count("date"),
        dateTime: count("date-time"),
      },
      ...(await measureLengths(column)),
    },
    facts: {
      garbled: count("garbled"),
      unnormalised: Number(totals.unnormalised),
      // Only a column that is mostly digits can be a code.
      ...(digits * 2 > totals.present && {
        digits: { rows: digits, ...(await describeDigits(column)) },
      }),
    },
  };
}

function describeDigits(column: GroupedColumn): Promise<{ leadingZero: number; width: number | null }> {
  return column.counts.aggregate<{ leadingZero: number; width: number | null }>(
    {
      leadingZero: rowsWhere("digits LIKE '0_%'"),
      width: "CASE WHEN min(strlen(digits)) = max(strlen(digits)) THEN min(strlen(digits)) END",
    },
    { digits: `CASE WHEN ${testCondition("digits", column, "value")} THEN value::VARCHAR END` },
  );
}
