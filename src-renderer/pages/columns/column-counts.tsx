import type { ColumnProfile } from "../../../src-shared/schema/column-profile.ts";
import type { ValueTest } from "../../../src-shared/schema/selection.ts";
import type { Count } from "../../parts/count-section.tsx";
import { CellValue } from "../../ui/cell-value.tsx";
import { missingRows, testRows, valueRows } from "./column-rows.ts";

function tested(column: ColumnProfile, subject: string, test: ValueTest, count: number | null): Count {
  return { subject, count, rows: testRows(column, test, subject) };
}

export function kindCounts(column: ColumnProfile, rows: number): Count[] {
  const hasInfinity = Boolean(column.infinite);
  return [
    tested(column, "Has a value", "present", column.missing === null ? null : rows - column.missing),
    { subject: "Missing", count: column.missing, rows: missingRows(column) },
    tested(column, "Empty", "empty", column.empty),
    tested(column, "Blank", "blank", column.blank),
    tested(column, "Zero", "zero", column.zero),
    tested(column, "Negative", "negative", column.negative),
    tested(column, "NaN", "nan", column.nan),
    tested(column, "Infinite", "infinite", column.infinite),
    tested(column, "Positive infinity", "positive-infinity", hasInfinity ? column.positiveInfinity : null),
    tested(column, "Negative infinity", "negative-infinity", hasInfinity ? column.negativeInfinity : null),
    { subject: "True", count: column.trueCount, rows: valueRows(column, true) },
    { subject: "False", count: column.falseCount, rows: valueRows(column, false) },
  ];
}

export function parseCounts(column: ColumnProfile): Count[] {
  const { parses } = column;
  if (!parses) return [];
  return [
    tested(column, "Whole number", "whole-number", parses.wholeNumber),
    tested(column, "Decimal", "decimal", parses.decimal),
    tested(column, "Date", "date", parses.date),
    tested(column, "Date and time", "date-time", parses.dateTime),
  ];
}

export function topCounts(column: ColumnProfile): Count[] {
  return column.top.map(({ value, count }) => ({
    subject: <CellValue value={value} column={column} />,
    count,
    rows: valueRows(column, value),
  }));
}
