import type { Filter } from "../../../src-shared/schema/sample.ts";
import type { Scalar } from "../../../src-shared/schema/scalar.ts";
import type { Setup } from "../../../src-shared/schema/setup.ts";
import type { SourceDescription } from "../../../src-shared/schema/source.ts";
import type { TimeSource } from "../../../src-shared/schema/time-selection.ts";
import { hasOffset, isDateBound } from "../../../src-shared/segments/time-filters.ts";
import { timeSource } from "../../../src-shared/segments/time-setup.ts";
import { joinConditions } from "../db/sql.ts";
import { isInstant, typedColumn } from "../db/types.ts";
import { comparable } from "../db/values.ts";
import { findColumn, valueSql, type TableColumn } from "../rows/table.ts";
import { boundedValue } from "../rows/text-bounds.ts";
import { valueCondition } from "../rows/value-condition.ts";
import { hasZone, timeSql } from "../segments/time-sql.ts";
import { ROW_NUMBER, type SourceColumn } from "../sources/source.ts";

const BARE_DATE = /^\d{4}-\d\d-\d\d$/;

/** Checks judge the whole source, so that no row goes unjudged through a setting made for exploring. */
export function onEveryRow(setup: Setup): Setup {
  return { ...setup, sample: undefined, values: undefined, scope: undefined, filters: undefined };
}

export function activeFilters({ filters, scope }: Setup): Filter[] {
  return scope?.unfiltered ? [] : (filters ?? []);
}

/** The positions of the files in scope; undefined for all of them. */
export function filesInScope({ scope }: Setup, source: SourceDescription): number[] | undefined {
  if (!scope?.files && !scope?.partitions) return undefined;
  const names = scope.files && new Set(scope.files);
  const partitions = Object.entries(scope.partitions ?? {});
  return source.files.flatMap(({ name, partition }, index) =>
    (names?.has(name) ?? true) &&
    partitions.every(([column, values]) => values.includes(partition[column] ?? ""))
      ? [index]
      : [],
  );
}

export function chosenColumns({ scope }: Setup, columns: SourceColumn[]): SourceColumn[] {
  if (!scope?.columns) return columns;
  const names = new Set(scope.columns.map((name) => findColumn(columns, name).name));
  return columns.filter(({ name }) => names.has(name));
}

/** The condition on stored rows that the filters and the range of rows make; null when there is none. */
export function scopeCondition(setup: Setup, filtered: readonly TableColumn[]): string | null {
  const range = setup.scope?.rows;
  const conditions = [
    ...(range ? [`${ROW_NUMBER} BETWEEN ${range.from} AND ${range.to}`] : []),
    ...activeFilters(setup).map((filter) =>
      filterCondition(filter, findColumn(filtered, filter.column), setup),
    ),
  ];
  return conditions.length > 0 ? joinConditions(conditions, "AND") : null;
}

export function filterCondition(
  filter: Filter,
  column: TableColumn,
  setup: Setup,
  sql: string = valueSql(column),
): string {
  const { is, contains, min, max, missing } = filter;
  const { name } = column;
  const time = timeSource(setup, name);
  const ordered =
    column.category === "number" ||
    column.category === "time" ||
    (time.format !== undefined && isDateBound(is));
  const within = (from: Filter["is"], to: Filter["is"]): string =>
    timeRange(time, column, sql, from ?? null, to ?? null) ??
    inclusiveRange(...boundedValue(column, sql, [from, to], setup.read?.decimal), from ?? null, to ?? null);
  const conditions: string[] = [];
  if (missing !== undefined) conditions.push(`(${sql}) IS ${missing ? "" : "NOT "}NULL`);
  if (contains !== undefined)
    conditions.push(valueCondition({ type: "contains", column: name, text: contains }, column, sql));
  // As a range, 1.5 is not rounded to match a whole 2, and a bare date matches its whole day.
  if (is !== undefined && ordered && !/^[+-]?(nan|inf)/i.test(String(is))) conditions.push(within(is, is));
  else if (is !== undefined)
    conditions.push(valueCondition({ type: "values", column: name, values: [is] }, column, sql));
  if (min !== undefined || max !== undefined) conditions.push(within(min, max));
  return joinConditions(conditions, "AND");
}

/**
 * A range of dates or times, on the clock that the report's windows are cut on.
 * Undefined where the bounds are no dates, or the column's own values compare with them as they are.
 */
export function timeRange(
  time: TimeSource,
  column: TableColumn,
  sql: string,
  min: Scalar,
  max: Scalar,
): string | undefined {
  const given = [min, max].filter((bound) => bound !== null);
  if (!given.every(isDateBound)) return undefined;
  const timestamps = { ...column, ...typedColumn(column.name, "TIMESTAMP") };
  if (!isInstant(column.type) && time.format === undefined) {
    if (column.category !== "text") return undefined;
    // One stray word keeps a column of times text.
    const read = `TRY_CAST(${comparable(sql, column)} AS TIMESTAMP)`;
    return timeRange(time, timestamps, read, min, max) ?? inclusiveRange(timestamps, read, min, max);
  }
  const shifts = time.zone !== undefined && (hasZone(column.type) || given.some(hasOffset));
  if (isInstant(column.type) && !shifts) return undefined;
  const { clock, micros } = timeSql(time, column, sql);
  const side = (from: Scalar, to: Scalar): string =>
    inclusiveRange(timestamps, hasOffset(from ?? to) ? `make_timestamp(${micros})` : clock, from, to);
  return joinConditions(
    [...(min === null ? [] : [side(min, null)]), ...(max === null ? [] : [side(null, max)])],
    "AND",
  );
}

/** Bounds are inclusive, and a bare date as the maximum takes in its whole day. */
export function inclusiveRange(column: TableColumn, sql: string, from: Scalar, max: Scalar): string {
  const wholeDay = isInstant(column.type) && column.type !== "DATE" && BARE_DATE.test(String(max));
  const to = wholeDay ? `${String(max)} 24:00:00` : max;
  return valueCondition({ type: "range", column: column.name, from, to, includesTo: !wholeDay }, column, sql);
}
