import { setImmediate } from "node:timers/promises";

const MOST_BUCKETS = 2048;
const FEW = 24;
// Values that crowd into one bucket level after level are left to the built-in sort.
const MOST_LEVELS = 8;
const VALUES_BETWEEN_PAUSES = 500_000;

/**
 * Sorts finite numbers in place, by dealing them into buckets of equal width. On a column's values that is
 * several times as fast as comparing them, in Node or in DuckDB. `onPause` may throw to stop it.
 */
export async function sortNumbers(values: Float64Array, onPause: () => void): Promise<void> {
  const unsorted = [{ start: 0, end: values.length, level: 0 }];
  let sincePause = 0;
  for (let part = unsorted.pop(); part; part = unsorted.pop()) {
    const { start, end, level } = part;
    const ends = level < MOST_LEVELS ? deal(values, start, end) : null;
    if (ends === null) values.subarray(start, end).sort();
    let from = start;
    for (const to of ends ?? []) {
      if (to - from > FEW) unsorted.push({ start: from, end: to, level: level + 1 });
      else sortFew(values, from, to);
      from = to;
    }
    if ((sincePause += end - start) < VALUES_BETWEEN_PAUSES) continue;
    sincePause = 0;
    await setImmediate();
    onPause();
  }
}

const NO_BUCKETS = new Uint32Array();
const filledTo = new Uint32Array(MOST_BUCKETS);
const bucketEnds = new Uint32Array(MOST_BUCKETS);

/** Where each bucket ends. None when the values are in order, and null when doubles cannot cut their span. */
function deal(values: Float64Array, start: number, end: number): Uint32Array | null {
  let [min, max, ascending] = [Infinity, -Infinity, true];
  for (let at = start; at < end; at++) {
    const value = values[at] ?? 0;
    if (value < min) min = value;
    if (value >= max) max = value;
    else ascending = false;
  }
  if (ascending) return NO_BUCKETS;
  const buckets = Math.min(MOST_BUCKETS, end - start);
  const perUnit = (buckets - 0.5) / (max - min);
  if (perUnit === 0 || perUnit === Infinity) return null;

  bucketEnds.fill(0, 0, buckets);
  for (let at = start; at < end; at++) {
    const bucket = (((values[at] ?? 0) - min) * perUnit) | 0;
    bucketEnds[bucket] = (bucketEnds[bucket] ?? 0) + 1;
  }
  for (let bucket = 0, total = start; bucket < buckets; bucket++) {
    filledTo[bucket] = total;
    bucketEnds[bucket] = total += bucketEnds[bucket] ?? 0;
  }
  // Each swap puts one value in its bucket. The value that it displaces waits for the next round.
  for (let placed = start; placed < end;) {
    for (let bucket = 0; bucket < buckets; bucket++) {
      const stop = bucketEnds[bucket] ?? 0;
      for (let at = filledTo[bucket] ?? 0; at < stop; at++, placed++) {
        const value = values[at] ?? 0;
        const home = ((value - min) * perUnit) | 0;
        const to = filledTo[home] ?? 0;
        filledTo[home] = to + 1;
        values[at] = values[to] ?? 0;
        values[to] = value;
      }
    }
  }
  return bucketEnds.subarray(0, buckets);
}

function sortFew(values: Float64Array, start: number, end: number): void {
  for (let next = start + 1; next < end; next++) {
    const value = values[next] ?? 0;
    let at = next;
    for (; at > start && (values[at - 1] ?? 0) > value; at--) values[at] = values[at - 1] ?? 0;
    values[at] = value;
  }
}
