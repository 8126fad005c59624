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

export function textAggregates(column: GroupedColumn): Record<string, string> {
  const text = comparable("value", column);
  const passing = (test: ValueTest): string =>
    `value IS NOT NULL AND ${testCondition(test, column, "value")}`;
  return {
    min: `min(${text})`,
    max: `max(${text})`,
    unnormalised: rowsWhere(`${spellingKey(text)} <> ${text}`),
    ...Object.fromEntries(COUNTED.map((test) => [test, rowsWhere(passing(test))])),
  };
}

export async function measureText(
  job: Job,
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
      ...(await measureLengths(job, column, totals.distinct)),
    },
    facts: {
      garbled: count("garbled"),
      unnormalised: Number(totals.unnormalised),
      // Only a column that is mostly digits can be a code.
      ...(digits * 2 > totals.present && {
        digits: { rows: digits, ...(await describeDigits(job, column)) },
      }),
    },
  };
}

function describeDigits(
  job: Job,
  column: GroupedColumn,
): Promise<{ leadingZero: number; width: number | null }> {
  return job.one(
    `SELECT ${rowsWhere("text LIKE '0_%'")} AS "leadingZero",
            CASE WHEN min(strlen(text)) = max(strlen(text)) THEN min(strlen(text)) END AS width
     FROM (SELECT value::VARCHAR AS text, n FROM ${column.frequencies} WHERE ${testCondition("digits", column, "value")})`,
  );
}
