import { setImmediate } from "node:timers/promises";
import { isDate } from "node:util/types";
import { AssayError } from "../../../../src-shared/assay-error.ts";
import { formatCount } from "../../../../src-shared/wording/numbers.ts";
import type { Job } from "../../db/job.ts";
import { assertColumnCount, assertFieldSize, LIMITS } from "../limits.ts";
import { badSource } from "../source-errors.ts";

const ROWS_BETWEEN_PAUSES = 65_536;

/** What a JavaScript value can be, as bits, so that a key's kinds are one number. */
export const KIND = { whole: 1, float: 2, bigint: 4, text: 8, boolean: 16, date: 32, list: 64, object: 128 };

export type Fields = Record<string, unknown>;

export interface RecordField {
  path: string[];
  /** The bits of every kind that it holds. */
  kinds: number;
}

interface Key {
  kinds: number;
  keys: Map<string, Key>;
}

/** The keys of every record, in order of first appearance. One that only holds plain objects gives way to their keys. */
export async function recordFields(
  job: Job,
  name: string,
  records: readonly unknown[],
): Promise<RecordField[]> {
  const root: Key = { kinds: 0, keys: new Map() };
  let leaves = 1;

  function addKeys(parent: Key, record: Fields, depth: number): void {
    if (depth > LIMITS.jsonDepth) throw tooDeep(name);
    for (const label in record) {
      let key = parent.keys.get(label);
      if (key === undefined) {
        if (parent.keys.size > 0) assertColumnCount(name, ++leaves);
        parent.keys.set(label, (key = { kinds: 0, keys: new Map() }));
      }
      const value = record[label];
      const kind = kindOf(value);
      key.kinds |= kind;
      if (kind === KIND.object) addKeys(key, value as Fields, depth + 1);
      else if (typeof value === "string") assertFieldSize(name, value.length);
    }
  }

  for (let row = 0; row < records.length; row++) {
    const record = records[row];
    if (typeof record !== "object" || record === null || Symbol.iterator in record) {
      throw badSource(
        `Item ${formatCount(row)} of ${name} is not a record. Give objects such as { age: 28 }.`,
      );
    }
    addKeys(root, record as Fields, 1);
    if ((row + 1) % ROWS_BETWEEN_PAUSES !== 0) continue;
    await setImmediate();
    job.stopIfCancelled();
  }
  return fieldsOf(root, []);
}

function fieldsOf(parent: Key, above: string[]): RecordField[] {
  return [...parent.keys].flatMap(([label, key]) => {
    const path = [...above, label];
    return key.kinds === KIND.object && key.keys.size > 0 ? fieldsOf(key, path) : { path, kinds: key.kinds };
  });
}

/** 0 for a missing value. An invalid date, and an object that has a text of its own such as a URL, are text. */
export function kindOf(value: unknown): number {
  if (typeof value === "string") return KIND.text;
  if (typeof value === "number") return Number.isSafeInteger(value) ? KIND.whole : KIND.float;
  if (typeof value === "boolean") return KIND.boolean;
  if (typeof value === "bigint") return KIND.bigint;
  if (value === null || value === undefined) return 0;
  if (typeof value !== "object") return KIND.text;
  if (Array.isArray(value)) return KIND.list;
  if (isDate(value)) return Number.isNaN(value.getTime()) ? KIND.text : KIND.date;
  if (Symbol.iterator in value) return KIND.list;
  const hasText = typeof value.toString === "function" && value.toString !== Object.prototype.toString;
  return hasText ? KIND.text : KIND.object;
}

export function tooDeep(name: string): AssayError {
  return new AssayError(
    "over-limit",
    `A record of ${name} holds itself, or nests more than ${LIMITS.jsonDepth} levels deep. Flatten it.`,
  );
}
