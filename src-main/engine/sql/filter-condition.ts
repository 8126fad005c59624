import type { Filter } from "../../../src-shared/schema/sample.ts";
import type { TimeSource } from "../../../src-shared/schema/time-selection.ts";
import { isDateBound } from "../../../src-shared/segments/time-bounds.ts";
import { joinConditions } from "../db/quote.ts";
import { isOrdered } from "../db/types.ts";
import { hasShape } from "../values/notation.ts";
import { NON_FINITE } from "../values/number-notations.ts";
import { compareWithBounds, isAmong, mayBeRead, UnsuitedBound, type Compared } from "./bounds-condition.ts";
import { notationOf, type TableColumn } from "./typed-rows.ts";
import { valueCondition } from "./value-condition.ts";

export interface Filtering {
  /** True of the stored rows that are kept. */
  keeps: string;
  /** True of those that only a text which could not be compared leaves out. Null when there can be none. */
  uncompared: { condition: string; columns: string[] } | null;
}

/** Whether the filter needs the notation of a column of text. */
export function comparesValues({ is, min, max }: Filter): boolean {
  return min !== undefined || max !== undefined || mayBeRead([is]);
}

/** `sql` is the column's typed value. */
export function filterParts(filter: Filter, column: TableColumn, sql: string, time: TimeSource): Compared[] {
  const { is, contains, min, max, missing } = filter;
  const sure = (within: string): Compared[] => [{ within, unread: null }];
  return [
    missing === undefined ? [] : sure(`(${sql}) IS ${missing ? "" : "NOT "}NULL`),
    contains === undefined
      ? []
      : sure(valueCondition({ type: "contains", column: column.name, text: contains }, column, sql)),
    is === undefined ? [] : sure(equalTo(is, column, sql, time)),
    min === undefined && max === undefined ? [] : compareWithBounds(column, sql, filter, time),
  ].flat();
}

function equalTo(is: NonNullable<Filter["is"]>, column: TableColumn, sql: string, time: TimeSource): string {
  const { category, name } = column;
  if (category === "boolean" && !/^(true|false|t|f|yes|no|y|n|1|0)$/i.test(String(is)))
    throw new UnsuitedBound(name, "true or false");
  const readsTimes =
    isDateBound(is) &&
    (time.format !== undefined || (category === "text" && notationOf(column).mostly === "times"));
  // As a range, a bare date matches its whole day.
  const isRange = readsTimes || (isOrdered(column.type) && !hasShape(String(is), NON_FINITE));
  return isRange
    ? compareWithBounds(column, sql, { min: is, max: is }, time).within
    : isAmong(column, sql, [is]);
}

/** A row must meet every part, and the condition `also`. */
export function filteringOf(parts: (Compared & { column: string })[], also: string[]): Filtering {
  const every = (conditions: string[]): string => joinConditions([...also, ...conditions], "AND");
  const unsure = parts.flatMap(({ unread, column }) => (unread === null ? [] : [{ unread, column }]));
  const condition = every([
    joinConditions(
      unsure.map(({ unread }) => unread),
      "OR",
    ),
    ...parts.map(({ within, unread }) => (unread === null ? within : `(${unread} OR ${within})`)),
  ]);
  return {
    keeps: every(parts.map(({ within }) => within)),
    uncompared:
      unsure.length === 0 ? null : { condition, columns: [...new Set(unsure.map(({ column }) => column))] },
  };
}
