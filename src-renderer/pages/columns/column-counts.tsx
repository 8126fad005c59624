import type { ReactElement, ReactNode } from "react";
import type { ColumnProfile } from "../../../src-shared/schema/column-profile.ts";
import type { ValueTest } from "../../../src-shared/schema/selection.ts";
import { formatCount, formatShare } from "../../../src-shared/wording/numbers.ts";
import { CountLine } from "../../charts/count-line.tsx";
import type { CountedRows, OpenRows } from "../../grid/counted-rows.ts";
import { CellValue } from "../../ui/cell-value.tsx";
import { missingRows, testRows, valueRows } from "./column-rows.ts";

export interface Count {
  subject: ReactNode;
  /** Null when it was not measured, and then it is left out. */
  count: number | null;
  rows: CountedRows;
}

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

interface CountSectionProps {
  title: string;
  counts: readonly Count[];
  /** What the shares are out of. */
  whole: number;
  onOpenRows: OpenRows;
}

export function CountSection({ title, counts, whole, onOpenRows }: CountSectionProps): ReactElement | null {
  if (counts.every(({ count }) => count === null)) return null;
  return (
    <section aria-label={title}>
      <h3 className="section-title">{title}</h3>
      <ul className="count-lines">
        {counts.map(
          ({ subject, count, rows }, index) =>
            count !== null && (
              <CountLine
                key={index}
                count={count}
                whole={whole}
                words={formatCount(count)}
                share={formatShare(count, whole)}
                onOpen={() => onOpenRows(rows)}
              >
                {subject}
              </CountLine>
            ),
        )}
      </ul>
    </section>
  );
}
