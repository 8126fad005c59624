import type { ColumnProfile } from "../../../src-shared/schema/column-profile.ts";
import type { Scalar } from "../../../src-shared/schema/scalar.ts";
import { formatDuration } from "../../../src-shared/wording/numbers.ts";
import { formatStatistic } from "../../../src-shared/wording/values.ts";
import type { CountedRows } from "../../grid/counted-rows.ts";
import { lengthRows, valueRows } from "./column-rows.ts";

/** In the table's order. */
export const STATISTICS = {
  min: "Min",
  p50: "Median",
  max: "Max",
  mean: "Mean",
  sd: "SD",
  iqr: "IQR",
  p5: "P5",
  p25: "Q1",
  p75: "Q3",
  p95: "P95",
} as const;
export type Statistic = keyof typeof STATISTICS;
export const STATISTIC_IDS = Object.keys(STATISTICS) as Statistic[];

/** A statistic of a column's lengths where it has them, and otherwise of its values. */
export function statisticOf(column: ColumnProfile, id: Statistic): Scalar {
  return (column.length ?? column)[id];
}

export function statisticWords(column: ColumnProfile, id: Statistic): string {
  const value = statisticOf(column, id);
  const isSeconds = column.category === "time" && (id === "sd" || id === "iqr");
  return isSeconds && typeof value === "number" ? formatDuration(value) : formatStatistic(value, column);
}

/** Only an extreme is a value that some row must hold. */
export function statisticRows(column: ColumnProfile, id: Statistic): CountedRows | null {
  if (id !== "min" && id !== "max") return null;
  if (column.length) return lengthRows(column, column.length[id]);
  return column[id] === null ? null : valueRows(column, column[id]);
}

/** Whether the table gives this column a figure under each statistic, rather than one line across them. */
export function hasFigures(column: ColumnProfile): boolean {
  return column.unavailable === null && (column.category === "number" || column.length !== null);
}
