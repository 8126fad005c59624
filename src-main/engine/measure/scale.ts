import type { Scalar, TypedColumn } from "../../../src-shared/schema/scalar.ts";
import { asTimestamp, isInstant, isWholeNumber } from "../db/types.ts";
import { numberEdges, timeEdges } from "./histogram.ts";

const DAY_US = 86_400_000_000;

/** Lays a column's numbers or times on a line of doubles, and reads points of that line back. */
export interface Scale {
  /** SQL for the point of `value`. */
  sql: string;
  /** Points per unit of spread: 1 for numbers, and for times the microseconds in a second. */
  unit: number;
  toScalar(point: number): Scalar;
  edges(min: number, max: number): number[];
}

export function scaleOf({ type, category }: TypedColumn): Scale {
  if (category === "number") {
    const whole = isWholeNumber(type);
    return {
      sql: "value",
      unit: 1,
      toScalar: (point) => point,
      edges: (min, max) => numberEdges(min, max, whole),
    };
  }
  if (!isInstant(type)) {
    return {
      sql: "epoch_us(value::TIME)",
      unit: 1e6,
      toScalar: (point) => (point >= DAY_US ? "24:00:00" : (isoTime(point)?.slice(11, -1) ?? null)),
      edges: (min, max) => timeEdges(min, max, false),
    };
  }
  const date = type === "DATE";
  const micros = type.endsWith("_NS") ? `epoch_us(${asTimestamp("value", type)})` : "epoch_us(value)";
  return {
    sql: date ? `(value - DATE '1970-01-01')::DOUBLE * ${DAY_US}` : micros,
    unit: 1e6,
    toScalar: (point) => (date ? isoTime(point)?.replace("T00:00:00Z", "") : isoTime(point)) ?? null,
    edges: (min, max) => timeEdges(min, max, date),
  };
}

/** Microseconds since 1970 as ISO 8601; undefined past the years that a Date holds. */
export function isoTime(micros: number): string | undefined {
  const whole = Math.round(micros);
  const seconds = Math.floor(whole / 1e6);
  const date = new Date(seconds * 1000);
  if (Number.isNaN(Number(date))) return undefined;
  // Far from 1970 a double no longer holds microseconds, and the digits would be noise.
  const fraction = Number.isSafeInteger(whole) ? String(1e6 + whole - seconds * 1e6).slice(1) : "";
  return `${date.toISOString().slice(0, -5).replace(/^\+0*/, "")}${`.${fraction}`.replace(/\.?0*$/, "")}Z`;
}
