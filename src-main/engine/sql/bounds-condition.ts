import { CheckFault } from "../../../src-shared/checks/check-fault.ts";
import type { Scalar, TypedColumn } from "../../../src-shared/schema/scalar.ts";
import type { TimeSource } from "../../../src-shared/schema/time-selection.ts";
import { hasOffset, isDateBound, isoBound } from "../../../src-shared/segments/time-bounds.ts";
import { joinConditions, once, quoteText } from "../db/quote.ts";
import { hasZone, isInstant, typedColumn } from "../db/types.ts";
import { isPlainNumber } from "../values/decimals.ts";
import { hasShape, hasShapeSql } from "../values/notation.ts";
import { ANY_NUMBER, LEADING_ZERO, numberKeySql } from "../values/number-notations.ts";
import { ANY_TIME, TIME_OF_DAY, timeInSql } from "../values/time-notations.ts";
import { comparePlainSql, equalsAny } from "./compare.ts";
import { asText, isNumberSql, numberInText, numberKeyOf } from "./text-values.ts";
import { timeSql } from "./time-sql.ts";
import { notationOf, type TableColumn } from "./typed-rows.ts";
import { presentAndNot, rangeCondition } from "./value-condition.ts";

const BARE_DATE = /^\d{4}-\d\d-\d\d$/;
const CLOCK_BOUND = /^\d\d?:\d\d/;

/** Both are included, and a bare date as the maximum takes in its whole day. */
export interface InclusiveBounds {
  min?: Scalar;
  max?: Scalar;
}

export interface Compared {
  /** True of the values within the bounds. */
  within: string;
  /** True of the texts that are no number or time, and so are neither within them nor outside. */
  unread: string | null;
}

type BoundKind = "number" | "time" | "time of day" | "text";

const EXAMPLES: Record<BoundKind, string> = {
  number: "a number",
  time: "a time such as 2024-01-31 08:00",
  "time of day": "a time such as 08:00",
  text: "text",
};

/** A bound of another kind than its column's values. */
export class UnsuitedBound extends CheckFault {
  constructor(
    column: string,
    readonly wanted: string,
  ) {
    super(`The bounds do not suit "${column}".`, `Write each as ${wanted}.`);
  }
}

export function kindOfBounds(bounds: readonly (Scalar | undefined)[]): BoundKind {
  const given = bounds.flatMap((bound) => bound ?? []).map(String);
  if (given.every(isPlainNumber)) return "number";
  if (given.every((bound): boolean => isDateBound(bound))) return "time";
  return given.every((bound) => CLOCK_BOUND.test(bound)) ? "time of day" : "text";
}

/** What the column's values are, where that is known. Other text is compared as whatever its bounds are. */
function kindOfValues(column: TableColumn, { format }: TimeSource, bounds: Scalar[]): BoundKind {
  const given = kindOfBounds(bounds);
  const { name, type, category } = column;
  if (category === "boolean" || category === "other")
    throw new CheckFault(`The values of "${name}" have no order.`, "List the allowed values instead.");
  if (category === "time") return isInstant(type) ? "time" : "time of day";
  if (format !== undefined && (category === "text" || given === "time")) return "time";
  if (category === "number") return "number";
  const { mostly } = notationOf(column);
  // A bound such as 1,5 or 31.01.2024 is not meant as text, and its notation would be a guess.
  const areWords =
    given === "text" && !bounds.some((bound) => hasShape(String(bound), `${ANY_NUMBER}|${ANY_TIME}`));
  return mostly === null || areWords ? given : mostly === "numbers" ? "number" : "time";
}

/** The one comparison behind a filter's bounds, a range check and a column's min and max. `sql` is a typed value. */
export function compareWithBounds(
  column: TableColumn,
  sql: string,
  bounds: InclusiveBounds,
  time: TimeSource,
): Compared {
  const [min, max] = [isoBound(bounds.min ?? null), isoBound(bounds.max ?? null)];
  const kind = kindOfBounds([min, max]);
  const wanted = kindOfValues(column, time, [min, max]);
  if (kind !== wanted) throw new UnsuitedBound(column.name, EXAMPLES[wanted]);
  const shifts = time.zone !== undefined && (hasZone(column.type) || [min, max].some(hasOffset));
  if (kind === "time" && (shifts || !isInstant(column.type))) return onClock(column, sql, min, max, time);
  if (column.category !== "text" || kind === "text")
    return { within: between(column, sql, min, max), unread: null };
  if (kind === "time of day") {
    const read = timeInSql(TIME_OF_DAY, asText(column, sql));
    return {
      within: between(typedColumn(column.name, "TIME"), read, min, max),
      unread: presentAndNot(sql, `${read} IS NOT NULL`),
    };
  }
  const within = once(numberInText(column, sql), (plain) => {
    const sides = [
      min === null ? [] : comparePlainSql(plain, ">=", String(min)),
      max === null ? [] : comparePlainSql(plain, "<=", String(max)),
    ];
    return joinConditions(sides.flat(), "AND");
  });
  return { within, unread: presentAndNot(sql, isNumberSql(column, sql)) };
}

/** A bound with an offset is an instant. Any other is on the clock that the report's windows are cut on. */
function onClock(column: TableColumn, sql: string, min: Scalar, max: Scalar, time: TimeSource): Compared {
  const { clock, micros, unparsed } = timeSql(time, column, sql);
  const timestamps = typedColumn(column.name, "TIMESTAMP");
  const side = (from: Scalar, to: Scalar): string[] =>
    (from ?? to) === null
      ? []
      : [
          once(hasOffset(from ?? to) ? `make_timestamp(${micros})` : clock, (read) =>
            between(timestamps, read, from, to),
          ),
        ];
  return {
    within: joinConditions([...side(min, null), ...side(null, max)], "AND"),
    unread: isInstant(column.type) ? null : unparsed,
  };
}

function between(column: TypedColumn, sql: string, from: Scalar, max: Scalar): string {
  const wholeDay = isInstant(column.type) && column.type !== "DATE" && BARE_DATE.test(String(max));
  return rangeCondition(
    { from, to: wholeDay ? `${String(max)} 24:00:00` : max, includesTo: !wholeDay },
    column,
    sql,
  );
}

/** True where the value is one of these. A few stray words do not keep a column's numbers or times from matching as such. */
export function isAmong(column: TableColumn, sql: string, values: readonly Scalar[]): string {
  const asWritten = equalsAny(column, sql, values);
  const mostly = column.category === "text" && mayBeRead(values) ? notationOf(column).mostly : null;
  if (mostly === "numbers") {
    const equalsNumber = (kind: "number" | "string"): string => {
      const keys = values
        .filter((value) => typeof value === kind && isPlainNumber(String(value)))
        .map(String)
        .filter((text) => !hasShape(text, LEADING_ZERO))
        .map((text) => numberKeySql(quoteText(text)));
      return keys.length === 0 ? "false" : `${numberKeyOf(column, sql)} IN (${keys.join(", ")})`;
    };
    // The texts 250.1 and 250.10 may be two codes. No code is written 1.300,25.
    const isSpeltOtherwise = `NOT ${hasShapeSql(asText(column, sql), "-?\\d+(?:\\.\\d+)?")}`;
    return `(${asWritten} OR ${equalsNumber("number")} OR (${isSpeltOtherwise} AND ${equalsNumber("string")}))`;
  }
  if (mostly === null) return asWritten;
  const { clock } = timeSql({ column: column.name }, column, sql);
  return `(${asWritten} OR ${equalsAny(typedColumn(column.name, "TIMESTAMP"), clock, values.map(String).filter(isDateBound))})`;
}

/** Whether any of these is a number or a time, which a text could spell in another way. */
export function mayBeRead(values: readonly (Scalar | undefined)[]): boolean {
  return values.some((value) => isPlainNumber(String(value)) || isDateBound(value));
}
