import type { SourceColumn } from "../sql/stored-column.ts";

/** In the order of Arrow's time units. Each is a thousandth of the one before. */
export const DURATION_UNITS = ["seconds", "milliseconds", "microseconds", "nanoseconds"];

/** A duration is profiled as a number, which means nothing without its unit. */
export function durationNotes(columns: SourceColumn[]): string[] {
  return columns.flatMap(({ name, unit }) =>
    unit === undefined
      ? []
      : `"${name}" holds durations in ${unit}. Files that differ are read in their finest unit.`,
  );
}

/** What turns a column's counts into those of the merged column. */
export function unitFactor(own: SourceColumn, merged: SourceColumn): number {
  if (own.unit === undefined || merged.unit === undefined) return 1;
  return 1000 ** (DURATION_UNITS.indexOf(merged.unit) - DURATION_UNITS.indexOf(own.unit));
}
