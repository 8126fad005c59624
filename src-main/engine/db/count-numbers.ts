import type { Database } from "./database.ts";
import type { Job } from "./job.ts";
import { sortNumbers } from "./sort-numbers.ts";

const BYTES_PER_ROW = Float64Array.BYTES_PER_ELEMENT + Uint32Array.BYTES_PER_ELEMENT;
const SHARE_OF_MEMORY = 0.5;
// Electron ends a process that allocates 2 GiB at once.
const LARGEST_BUFFER_BYTES = 1024 ** 3;

/** Different numbers in ascending order, NaN last, and the rows that hold each. */
export interface CountedNumbers {
  values: Float64Array;
  counts: Float64Array | Uint32Array;
}

/** How many columns of this many rows Node may count at once within the memory limit. */
export function columnsCountable({ memoryLimit }: Database, rows: number): number {
  if (rows * Float64Array.BYTES_PER_ELEMENT > LARGEST_BUFFER_BYTES) return 0;
  return Math.floor((memoryLimit * SHARE_OF_MEMORY) / (rows * BYTES_PER_ROW));
}

/** Takes over `numbers`. */
export async function countNumbers(job: Job, numbers: Float64Array): Promise<CountedNumbers> {
  const { start, end } = moveNonFiniteAside(numbers);
  await sortNumbers(numbers.subarray(start, end), () => job.stopIfCancelled());
  return countRuns(numbers);
}

/** Puts infinities and NaN in order at the two ends, and says where the finite numbers are. */
function moveNonFiniteAside(numbers: Float64Array): { start: number; end: number } {
  let [start, end] = [0, numbers.length];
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
  let [distinct, run] = [0, 0];
  for (let at = 0; at < sorted.length; at++) {
    const value = sorted[at] ?? 0;
    const last = sorted[distinct - 1];
    if (distinct === 0 || (value !== last && !Number.isNaN(last))) {
      sorted[distinct++] = value;
      run = 0;
    }
    counts[distinct - 1] = ++run;
  }
  return { values: sorted.subarray(0, distinct), counts: counts.subarray(0, distinct) };
}
