import { setImmediate } from "node:timers/promises";
import { THRESHOLDS } from "../db/thresholds.ts";

const MOST_BUCKETS = THRESHOLDS.mostSortedInCache;
const LARGE_PART_BUCKETS = 256;
const FEW = 24;
// Values that crowd into one bucket level after level are left to the built-in sort.
const MOST_LEVELS = 8;
const VALUES_BETWEEN_PAUSES = 100_000;

const spare = new Float64Array(MOST_BUCKETS);
const filledTo = new Int32Array(MOST_BUCKETS);
const bucketEnds = new Int32Array(MOST_BUCKETS);

/** A value's bucket is the whole part of `(value - min) * perUnit`. */
interface Buckets {
  count: number;
  min: number;
  perUnit: number;
}

/**
 * Sorts finite numbers in place, by dealing them into buckets of equal width. On a column's values that takes
 * half the time of comparing them, in Node or in DuckDB. A part of at most `smallPart` values
 * gets as many buckets as values. `onPause` may throw to stop it.
 */
export async function sortNumbers(
  values: Float64Array,
  smallPart: number,
  onPause: () => void,
): Promise<void> {
  const crowded = [{ part: values, level: 0 }];
  let sincePause = 0;
  for (let next = crowded.pop(); next; next = crowded.pop()) {
    const { part, level } = next;
    const buckets = bucketsFor(part, smallPart);
    if (buckets === null) continue;
    if (level === MOST_LEVELS || buckets.perUnit === 0 || buckets.perUnit === Infinity) part.sort();
    else {
      findEnds(part, buckets);
      (part.length > smallPart ? dealInPlace : dealFromSpare)(part, buckets);
      for (const bucket of sortAllButCrowded(part, buckets)) crowded.push({ part: bucket, level: level + 1 });
    }
    if ((sincePause += part.length) < VALUES_BETWEEN_PAUSES) continue;
    sincePause = 0;
    await setImmediate();
    onPause();
  }
}

/** Of numbers that are not NaN. */
export function extremes(numbers: Float64Array): { min: number; max: number } {
  let min = Infinity;
  let max = -Infinity;
  for (let at = 0; at < numbers.length; at++) {
    const value = numbers[at] ?? 0;
    if (value < min) min = value;
    if (value > max) max = value;
  }
  return { min, max };
}

/** Null when the values are in order already. */
function bucketsFor(part: Float64Array, smallPart: number): Buckets | null {
  let at = 1;
  while (at < part.length && (part[at - 1] ?? 0) <= (part[at] ?? 0)) at++;
  if (at >= part.length) return null;
  const { min, max } = extremes(part);
  const count = part.length > smallPart ? LARGE_PART_BUCKETS : part.length;
  return { count, min, perUnit: (count - 0.5) / (max - min) };
}

function findEnds(part: Float64Array, { count, min, perUnit }: Buckets): void {
  bucketEnds.fill(0, 0, count);
  for (let at = 0; at < part.length; at++) {
    const bucket = (((part[at] ?? 0) - min) * perUnit) | 0;
    bucketEnds[bucket] = (bucketEnds[bucket] ?? 0) + 1;
  }
  for (let bucket = 0, total = 0; bucket < count; bucket++) {
    filledTo[bucket] = total;
    bucketEnds[bucket] = total += bucketEnds[bucket] ?? 0;
  }
}

/** Takes the next free place in a value's bucket. */
function placeFor(value: number, min: number, perUnit: number): number {
  const bucket = ((value - min) * perUnit) | 0;
  const place = filledTo[bucket] ?? 0;
  filledTo[bucket] = place + 1;
  return place;
}

function dealFromSpare(part: Float64Array, { min, perUnit }: Buckets): void {
  spare.set(part);
  for (let at = 0; at < part.length; at++) {
    const value = spare[at] ?? 0;
    part[placeFor(value, min, perUnit)] = value;
  }
}

/** Each swap puts one value in its bucket. The value that it displaces waits for the next round. */
function dealInPlace(part: Float64Array, { count, min, perUnit }: Buckets): void {
  for (let placed = 0; placed < part.length;) {
    for (let bucket = 0; bucket < count; bucket++) {
      const end = bucketEnds[bucket] ?? 0;
      for (let at = filledTo[bucket] ?? 0; at < end; at++, placed++) {
        const value = part[at] ?? 0;
        const place = placeFor(value, min, perUnit);
        part[at] = part[place] ?? 0;
        part[place] = value;
      }
    }
  }
}

/** Gives the crowded buckets. Between them, no value is more than a few places from its own. */
function sortAllButCrowded(part: Float64Array, { count }: Buckets): Float64Array[] {
  const crowded: Float64Array[] = [];
  let sortedTo = 0;
  for (let bucket = 0, start = 0; bucket < count; start = bucketEnds[bucket++] ?? 0) {
    const end = bucketEnds[bucket] ?? 0;
    if (end - start <= FEW) continue;
    insertInOrder(part, sortedTo, start);
    crowded.push(part.subarray(start, end));
    sortedTo = end;
  }
  insertInOrder(part, sortedTo, part.length);
  return crowded;
}

function insertInOrder(part: Float64Array, start: number, end: number): void {
  for (let next = start + 1; next < end; next++) {
    const value = part[next] ?? 0;
    let at = next;
    for (; at > start && (part[at - 1] ?? 0) > value; at--) part[at] = part[at - 1] ?? 0;
    if (at < next) part[at] = value;
  }
}
