import type { Filter } from "../../../src-shared/schema/sample.ts";
import type { Scalar } from "../../../src-shared/schema/scalar.ts";
import type { Setup } from "../../../src-shared/schema/setup.ts";
import type { SourceDescription } from "../../../src-shared/schema/source.ts";
import { joinConditions } from "../db/sql.ts";
import { isInstant } from "../db/types.ts";
import { findColumn, valueSql, type TableColumn } from "../rows/table.ts";
import { boundedValue } from "../rows/text-bounds.ts";
import { valueCondition } from "../rows/value-condition.ts";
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
      filterCondition(filter, findColumn(filtered, filter.column), undefined, setup.read?.decimal),
    ),
  ];
  return conditions.length > 0 ? joinConditions(conditions, "AND") : null;
}

export function filterCondition(
  filter: Filter,
  column: TableColumn,
  sql: string = valueSql(column),
  decimal?: "." | ",",
): string {
  const { is, contains, min, max, missing } = filter;
  const { name } = column;
  const ordered = column.category === "number" || column.category === "time";
  const conditions: string[] = [];
  if (missing !== undefined) conditions.push(`(${sql}) IS ${missing ? "" : "NOT "}NULL`);
  if (contains !== undefined)
    conditions.push(valueCondition({ type: "contains", column: name, text: contains }, column, sql));
  // As a range, 1.5 is not rounded to match a whole 2, and a bare date matches its whole day.
  if (is !== undefined && ordered && !/^[+-]?(nan|inf)/i.test(String(is)))
    conditions.push(inclusiveRange(column, sql, is, is));
  else if (is !== undefined)
    conditions.push(valueCondition({ type: "values", column: name, values: [is] }, column, sql));
  if (min !== undefined || max !== undefined)
    conditions.push(
      inclusiveRange(...boundedValue(column, sql, [min, max], decimal), min ?? null, max ?? null),
    );
  return joinConditions(conditions, "AND");
}

/** Bounds are inclusive, and a bare date as the maximum takes in its whole day. */
export function inclusiveRange(column: TableColumn, sql: string, from: Scalar, max: Scalar): string {
  const wholeDay = isInstant(column.type) && column.type !== "DATE" && BARE_DATE.test(String(max));
  const to = wholeDay ? `${String(max)} 24:00:00` : max;
  return valueCondition({ type: "range", column: column.name, from, to, includesTo: !wholeDay }, column, sql);
}
