import type { Scalar, TypedColumn } from "../../../src-shared/schema/scalar.ts";
import { asTimestamp, decimalDigits, isFloat, isInstant, isWholeNumber } from "../db/types.ts";
import { isFinite } from "../sql/value-condition.ts";
import { numberEdges, timeEdges } from "./histogram.ts";

const DAY_US = 86_400_000_000;
const DOUBLE_DIGITS = 15;

/** Lays a column's numbers or times on a line of doubles, and reads points of that line back. */
export interface Scale {
  /** SQL for the point of a value. */
  sql: (value: string) => string;
  /** Points per unit of spread: 1 for numbers, and for times the microseconds in a second. */
  unit: number;
  /** No further from 0 than this, a point tells which value it is of. */
  exactWithin: number;
  toScalar: (point: number) => Scalar;
  /** The value itself, of a point that tells it. */
  toValue: (point: number) => Scalar;
  edges(min: number, max: number): number[];
}

export function scaleOf(column: TypedColumn): Scale {
  const { type, category } = column;
  if (category === "number") {
    const whole = isWholeNumber(type);
    return {
      sql: (value) => value,
      unit: 1,
      exactWithin: isFloat(type) ? Infinity : whole ? Number.MAX_SAFE_INTEGER : decimalsExactWithin(type),
      toScalar: (point) => point,
      toValue: (point) =>
        !Number.isFinite(point) ? String(point) : type === "FLOAT" ? shortestFloat(point) : point + 0,
      edges: (min, max) => numberEdges(min, max, whole),
    };
  }
  if (!isInstant(type)) {
    const toScalar = (point: number): Scalar =>
      point >= DAY_US ? "24:00:00" : (isoTime(point)?.slice(11, -1) ?? null);
    return {
      ...{ unit: 1e6, toScalar, toValue: toScalar },
      sql: (value) => `epoch_us(${value}::TIME)`,
      exactWithin: type === "TIME" ? DAY_US : -1,
      edges: (min, max) => timeEdges(min, max, false),
    };
  }
  const date = type === "DATE";
  const micros = (value: string): string =>
    date
      ? `(${value} - DATE '1970-01-01')::DOUBLE * ${DAY_US}`
      : `epoch_us(${type.endsWith("_NS") ? asTimestamp(value, type) : value})`;
  const toScalar = (point: number): Scalar =>
    (date ? isoTime(point)?.replace("T00:00:00Z", "") : isoTime(point)) ?? null;
  return {
    ...{ unit: 1e6, toScalar, toValue: toScalar },
    sql: (value) =>
      `CASE WHEN ${isFinite(value, column)} THEN ${micros(value)} ELSE ${value}::VARCHAR::DOUBLE END`,
    exactWithin: type === "TIMESTAMPTZ_NS" ? -1 : Number.MAX_SAFE_INTEGER,
    edges: (min, max) => timeEdges(min, max, date),
  };
}

/** A double holds any 15 digits. */
function decimalsExactWithin(type: string): number {
  const decimals = decimalDigits(type)?.scale ?? NaN;
  return decimals < DOUBLE_DIGITS ? 10 ** (DOUBLE_DIGITS - decimals - 1) : -1;
}

/** A 32-bit float by the fewest digits that name it, as DuckDB prints it. */
function shortestFloat(point: number): number {
  for (let digits = 1; ; digits++) {
    const short = Number(point.toPrecision(digits));
    if (Math.fround(short) === point) return short + 0;
  }
}

/** Microseconds since 1970 as ISO 8601; undefined past the years that a Date holds. */
function isoTime(micros: number): string | undefined {
  const whole = Math.round(micros);
  const seconds = Math.floor(whole / 1e6);
  const date = new Date(seconds * 1000);
  if (Number.isNaN(Number(date))) return undefined;
  // Far from 1970 a double no longer holds microseconds, and the digits would be noise.
  const fraction = Number.isSafeInteger(whole) ? String(1e6 + whole - seconds * 1e6).slice(1) : "";
  return `${date.toISOString().slice(0, -5).replace(/^\+0*/, "")}${`.${fraction}`.replace(/\.?0*$/, "")}Z`;
}

/** Of two times as a report writes them. Their years may differ in length, and their fractions too. */
export function isEarlier(a: Scalar, b: Scalar): boolean {
  const [first, second] = [a, b].map((time) => {
    const [, year = "0", rest = "", fraction = ""] =
      /^(?:(\d+)-)?([\d:T-]+)(?:\.(\d+))?Z?$/.exec(String(time)) ?? [];
    return (
      rest &&
      year.padStart(7, "0") + rest + (rest.includes(":") ? fraction.padEnd(9, "0") : "T00:00:00000000000")
    );
  });
  return Boolean(first && second && first < second);
}
