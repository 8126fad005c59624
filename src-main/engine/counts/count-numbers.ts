import type { Database } from "../db/database.ts";
import type { Job } from "../db/job.ts";
import type { CountedNumbers } from "./counter.ts";
import { extremes, sortNumbers } from "./sort-numbers.ts";

const BYTES_PER_ROW = Float64Array.BYTES_PER_ELEMENT + Uint32Array.BYTES_PER_ELEMENT;
const SHARE_OF_MEMORY = 0.5;
const STEP_SAMPLES = 32;
// Electron ends a process that allocates 2 GiB at once.
const LARGEST_BUFFER_BYTES = 1024 ** 3;

/** How many columns of this many rows Node may count at once within the memory limit. */
export function columnsCountable({ memoryLimit }: Database, rows: number): number {
  if (rows * Float64Array.BYTES_PER_ELEMENT > LARGEST_BUFFER_BYTES) return 0;
  return Math.floor((memoryLimit * SHARE_OF_MEMORY) / (rows * BYTES_PER_ROW));
}

/** Takes over `numbers`. */
export async function countNumbers(job: Job, numbers: Float64Array): Promise<CountedNumbers> {
  const onLadder = countOnLadder(numbers);
  if (onLadder) return onLadder;
  const { start, end } = moveNonFiniteAside(numbers);
  await sortNumbers(numbers.subarray(start, end), job.database.thresholds.mostSortedInCache, () =>
    job.stopIfCancelled(),
  );
  return countRuns(numbers);
}

/** Ids, dates and times in whole seconds stand on the rungs of a ladder, and need no sorting. Null for other numbers. */
function countOnLadder(numbers: Float64Array): CountedNumbers | null {
  const step = commonStep(numbers);
  if (!Number.isSafeInteger(step) || step === 0) return null;
  const { min, max } = extremes(numbers);
  const rungs = (max - min) / step + 1;
  if (!(rungs >= 1 && rungs <= numbers.length)) return null;
  const counts = new Uint32Array(Math.ceil(rungs));
  const perUnit = 1 / step;
  for (let at = 0; at < numbers.length; at++) {
    const value = numbers[at] ?? 0;
    const rung = ((value - min) * perUnit + 0.5) | 0;
    if (min + rung * step !== value) return null;
    counts[rung] = (counts[rung] ?? 0) + 1;
  }
  let distinct = 0;
  for (let rung = 0; rung < counts.length; rung++) {
    const count = counts[rung] ?? 0;
    numbers[distinct] = min + rung * step;
    counts[distinct] = count;
    distinct += Number(count > 0);
  }
  return { values: numbers.subarray(0, distinct), counts: counts.subarray(0, distinct) };
}

/** The greatest common divisor of the gaps between a few of the numbers. */
function commonStep(numbers: Float64Array): number {
  let step = 0;
  for (let taken = 1; taken < STEP_SAMPLES; taken++) {
    const at = taken % 2 === 0 ? Math.floor((taken * numbers.length) / STEP_SAMPLES) : taken % numbers.length;
    for (let gap = Math.abs((numbers[at] ?? 0) - (numbers[0] ?? 0)); gap > 0;)
      [step, gap] = [gap, step % gap];
  }
  return step;
}

/** Puts infinities and NaN in order at the two ends, and says where the finite numbers are. */
function moveNonFiniteAside(numbers: Float64Array): { start: number; end: number } {
  let start = 0;
  let end = numbers.length;
  for (let at = 0; at < end;) {
    const value = numbers[at] ?? 0;
    if (Number.isFinite(value)) {
      at++;
      continue;
    }
    const to = value < 0 ? start++ : --end;
    numbers[at] = numbers[to] ?? 0;
    numbers[to] = value;
    if (value < 0) at++;
  }
  numbers.subarray(end).sort();
  return { start, end };
}

function countRuns(sorted: Float64Array): CountedNumbers {
  // Pages that are never filled take no memory.
  const counts = new Uint32Array(sorted.length);
  let distinct = 0;
  for (let start = 0, end = 1; start < sorted.length; start = end++) {
    const value = sorted[start] ?? 0;
    if (Number.isNaN(value)) end = sorted.length;
    while (end < sorted.length && sorted[end] === value) end++;
    sorted[distinct] = value;
    counts[distinct++] = end - start;
  }
  return { values: sorted.subarray(0, distinct), counts: counts.subarray(0, distinct) };
}
