import { appendColumns } from "./append-columns.ts";
import { columnsCountable } from "./count-numbers.ts";
import type { Job } from "./job.ts";
import { readVectors } from "./read-vectors.ts";

const SLOTS_PER_ROW = 1.5;

/** A hash as the BIGINT that `storeRepeats` takes and gives. */
export function hashSql(values: readonly string[]): string {
  return `(hash(${values.join(", ")}) >> 1)::BIGINT`;
}

/**
 * Fills `table` with every hash that comes more than once in a query of one column, `hash`, and gives its size.
 * It may hold a stray hash that came once, so the caller confirms on real values. When empty, it may not exist.
 */
export async function storeRepeats(job: Job, query: string, rows: number, table: string): Promise<number> {
  if (columnsCountable(job.database, rows) === 0)
    return job.run(`CREATE TABLE ${table} AS SELECT hash FROM (${query}) GROUP BY hash HAVING count(*) > 1`);
  const seen = new SeenHashes(rows);
  await readVectors(job, query, rows, ({ bytes }) =>
    seen.add(new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4)),
  );
  const repeats = seen.repeats();
  if (repeats.length > 0) {
    await job.run(`CREATE TABLE ${table} (hash BIGINT)`);
    await appendColumns(
      job,
      table,
      [{ type: "BIGINT", cell: (row) => repeats[row] ?? null }],
      repeats.length,
    );
  }
  return repeats.length;
}

/** The high half of a hash picks a slot, and the low half is kept there. That is a fraction of the cost of grouping. */
class SeenHashes {
  private readonly slots: Int32Array;
  private readonly repeated: Int32Array;
  private filled = 0;
  private touched = 0;

  constructor(rows: number) {
    this.slots = new Int32Array(2 ** Math.ceil(Math.log2(rows * SLOTS_PER_ROW))).fill(0);
    // Pages that are never filled take no memory.
    this.repeated = new Int32Array(rows * 2);
  }

  /** Each hash is its low half and then its high half. */
  add(halves: Int32Array): void {
    const { slots, repeated } = this;
    const mask = slots.length - 1;
    // Touching every slot first lets the processor fetch many at once.
    for (let at = 1; at < halves.length; at += 2) this.touched |= slots[(halves[at] ?? 0) & mask] ?? 0;
    for (let at = 0; at < halves.length; at += 2) {
      const low = halves[at] ?? 0;
      const high = halves[at + 1] ?? 0;
      const mark = low | 1;
      let slot = high & mask;
      while (slots[slot] !== 0 && slots[slot] !== mark) slot = (slot + 1) & mask;
      if (slots[slot] === 0) slots[slot] = mark;
      else {
        repeated[this.filled++] = low;
        repeated[this.filled++] = high;
      }
    }
  }

  /** A hash comes once for each of its repeats. */
  repeats(): BigInt64Array {
    return new BigInt64Array(this.repeated.buffer, 0, this.filled / 2);
  }
}
