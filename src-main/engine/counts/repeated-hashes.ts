import { append } from "../db/append.ts";
import type { Job } from "../db/job.ts";
import { readVectors } from "../db/read-vectors.ts";

const ROWS_PER_WORD = 3;
// Past this share of suspects, a screen saves little.
const ROWS_PER_SUSPECT = 8;

/** A table of the values that come more than once in the BIGINT column `hash` of `hashes`, which has at most `rows` rows. */
export async function repeatedHashes(job: Job, hashes: string, rows: number): ReturnType<Job["store"]> {
  const repeats = (where: string): ReturnType<Job["store"]> =>
    job.store("repeats", `SELECT hash FROM ${hashes} WHERE ${where} GROUP BY hash HAVING count(*) > 1`);
  const suspects =
    rows > job.database.thresholds.mostScreenedRows ? null : await findSuspects(job, hashes, rows);
  if (suspects === null) return repeats("true");
  const { table } = await job.store("suspects", `SELECT hash FROM ${hashes} LIMIT 0`);
  await append(job, table, [[{ numbers: suspects, length: suspects.length, isNull: null }]]);
  return repeats(`hash IN (FROM ${table})`);
}

/**
 * Every repeated hash and a few others, or null if they are many. A Bloom filter finds them: it fits the
 * processor's cache, where a table of all the hashes would not.
 */
async function findSuspects(job: Job, hashes: string, rows: number): Promise<BigInt64Array | null> {
  const seen = new Int32Array(2 ** Math.ceil(Math.log2(rows / ROWS_PER_WORD + 1)));
  const suspects = new Int32Array(2 * Math.ceil(rows / ROWS_PER_SUSPECT));
  let filled = 0;
  await readVectors(job, `SELECT hash FROM ${hashes}`, rows, ({ bytes }) => {
    const halves = new Int32Array(
      bytes.buffer,
      bytes.byteOffset,
      bytes.length / Int32Array.BYTES_PER_ELEMENT,
    );
    if (filled <= suspects.length) filled = screen(halves, seen, suspects, filled);
  });
  return filled > suspects.length ? null : new BigInt64Array(suspects.buffer, 0, filled / 2);
}

/** The high half of a hash picks a word of `seen`, and the low half four of its bits. */
function screen(halves: Int32Array, seen: Int32Array, suspects: Int32Array, start: number): number {
  let filled = start;
  for (let at = 0; at < halves.length; at += 2) {
    const low = halves[at] ?? 0;
    const high = halves[at + 1] ?? 0;
    const bits = (1 << low) | (1 << (low >> 5)) | (1 << (low >> 10)) | (1 << (low >> 15));
    const place = high & (seen.length - 1);
    const word = seen[place] ?? 0;
    seen[place] = word | bits;
    if ((word & bits) !== bits) continue;
    suspects[filled++] = low;
    suspects[filled++] = high;
  }
  return filled;
}
