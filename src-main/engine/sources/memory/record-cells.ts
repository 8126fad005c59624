import type { Appended } from "../../db/append.ts";
import type { ValueKind } from "../value-kinds.ts";
import { KIND, kindOf, tooDeep, type Fields, type RecordField } from "./record-fields.ts";

type ValueAt = (row: number) => unknown;

/** A field's values as they are appended. */
export interface Cells {
  type: string;
  cell: (row: number) => Appended;
}

const NUMBER = KIND.whole | KIND.float;

const VALUE_KINDS: [bits: number, kind: ValueKind][] = [
  [NUMBER | KIND.bigint, "number"],
  [KIND.text, "text"],
  [KIND.boolean, "boolean"],
  [KIND.date, "date and time"],
  [KIND.list, "list"],
  [KIND.object, "object"],
];

export function valueKinds({ kinds }: RecordField): Set<ValueKind> {
  return new Set(VALUE_KINDS.filter(([bits]) => kinds & bits).map(([, kind]) => kind));
}

/** Gives a field's value in a row, or null. */
export function valuesOf(records: readonly Fields[], { path }: RecordField): ValueAt {
  const [first = ""] = path;
  if (path.length === 1 && !(first in Object.prototype)) return (row) => records[row]?.[first] ?? null;
  // A record without a key such as `constructor` would otherwise give what every object inherits.
  const step = (holder: unknown, key: string): unknown =>
    holder === null || (key in Object.prototype && !Object.hasOwn(holder as Fields, key))
      ? null
      : ((holder as Fields)[key] ?? null);
  return (row) => path.reduce<unknown>(step, records[row]);
}

/** A field of one kind goes in as it is. Null for one that must go by way of its text. */
export function typedCells({ kinds }: RecordField, valueAt: ValueAt): Cells | null {
  if (kinds === KIND.boolean) return { type: "BOOLEAN", cell: valueAt as (row: number) => boolean | null };
  if (kinds === KIND.float || kinds === NUMBER)
    return { type: "DOUBLE", cell: valueAt as (row: number) => number | null };
  if (kinds === KIND.whole) {
    const cell = (row: number): bigint | null => {
      const value = valueAt(row) as number | null;
      return value === null ? null : BigInt(value);
    };
    return { type: "BIGINT", cell };
  }
  if (kinds !== KIND.date) return null;
  const cell = (row: number): bigint | null => {
    const value = valueAt(row) as Date | null;
    return value === null ? null : BigInt(value.getTime()) * 1000n;
  };
  return { type: "TIMESTAMP WITH TIME ZONE", cell };
}

export function textCells(name: string, valueAt: ValueAt): Cells {
  const cell = (row: number): string | null => {
    const value = valueAt(row);
    return value === null || typeof value === "string" ? value : textOf(name, value);
  };
  return { type: "VARCHAR", cell };
}

function textOf(name: string, value: unknown): string {
  const kind = kindOf(value);
  if (kind === KIND.date) return (value as Date).toISOString();
  if (kind !== KIND.list && kind !== KIND.object) return String(value);
  try {
    return JSON.stringify(asJson("", value), asJson);
  } catch {
    throw tooDeep(name);
  }
}

/** JSON would refuse a bigint, write NaN as null, and write a Set or a Map as empty. */
function asJson(_key: string, value: unknown): unknown {
  if (typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value)))
    return String(value);
  return kindOf(value) === KIND.list && !Array.isArray(value) ? [...(value as Iterable<unknown>)] : value;
}
