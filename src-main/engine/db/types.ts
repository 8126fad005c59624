import type { Category, TypedColumn } from "../../../src-shared/schema/scalar.ts";

const WHOLE_NUMBER = /^(U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|BIGNUM)$/;
const INSTANT = /^(DATE|TIMESTAMP(_S|_MS|_NS|TZ|TZ_NS| WITH TIME ZONE)?)$/;
const TIME_OF_DAY = /^TIME(_NS|TZ| WITH TIME ZONE)?$/;

export function isWholeNumber(type: string): boolean {
  return WHOLE_NUMBER.test(type);
}

export function isFloat(type: string): boolean {
  return type === "DOUBLE" || type === "FLOAT";
}

/** A date or a timestamp, as opposed to a time of day. */
export function isInstant(type: string): boolean {
  return INSTANT.test(type);
}

/** An instant of any precision as a plain TIMESTAMP in UTC. */
export function asTimestamp(sql: string, type: string): string {
  if (type === "TIMESTAMP") return sql;
  // A cast rounds, which would move 23:59:59.9999999 into the next day.
  if (type === "TIMESTAMP_NS") {
    const micros = `epoch_ns(${sql}) // 1000 - (epoch_ns(${sql}) % 1000 < 0)::BIGINT`;
    return `(CASE WHEN isfinite(${sql}) THEN make_timestamp(${micros}) ELSE ${sql}::TIMESTAMP END)`;
  }
  return type === "TIMESTAMPTZ_NS" ? `make_timestamp(epoch_us(${sql}::TIMESTAMPTZ))` : `${sql}::TIMESTAMP`;
}

export function hasZone(type: string): boolean {
  return /TZ|ZONE/.test(type);
}

/** The digits that a DECIMAL has in all, and after its point. */
export function decimalDigits(type: string): { width: number; scale: number } | null {
  const [, width, scale] = /^DECIMAL\((\d+), ?(\d+)\)$/.exec(type) ?? [];
  return width === undefined ? null : { width: Number(width), scale: Number(scale) };
}

/** Numbers and times, whose values lie on a line. */
export function isOrdered(type: string): boolean {
  return ["number", "time"].includes(categoryOf(type));
}

export function isList(type: string): boolean {
  return type.endsWith("]");
}

/** The family of a DuckDB type, by the name that DESCRIBE gives it. */
export function categoryOf(type: string): Category {
  if (isList(type)) return "other";
  if (isWholeNumber(type) || isFloat(type) || type.startsWith("DECIMAL")) return "number";
  if (isInstant(type) || TIME_OF_DAY.test(type)) return "time";
  if (type === "VARCHAR" || type === "UUID" || type.startsWith("ENUM")) return "text";
  return type === "BOOLEAN" ? "boolean" : "other";
}

export function typedColumn(name: string, type: string): TypedColumn {
  return { name, type, category: categoryOf(type) };
}
