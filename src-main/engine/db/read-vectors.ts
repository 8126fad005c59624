import type { DuckDBDataChunk } from "@duckdb/node-api";
import duckdb from "@duckdb/node-bindings";
import type { Job } from "./job.ts";

const VALUE_BYTES = 8;

/** Part of a column of 8-byte values. It is DuckDB's own memory, and is gone after the call that gets it. */
interface Vector {
  column: number;
  rows: number;
  bytes: Uint8Array;
  /** A bit for each row, clear for a null. Null when no row is. */
  valid: Uint8Array | null;
}

/** Hands over a result of at most `most` rows, with no object made for a value. */
export function readVectors(
  job: Job,
  sql: string,
  most: number,
  take: (vector: Vector) => void,
): Promise<void> {
  function takeAll({ chunk, rowCount: rows, columnCount }: DuckDBDataChunk): void {
    job.stopIfCancelled();
    for (let column = 0; column < columnCount; column++) {
      const vector = duckdb.data_chunk_get_vector(chunk, column);
      const bytes = duckdb.vector_get_data(vector, rows * VALUE_BYTES);
      take({ column, rows, bytes, valid: duckdb.vector_get_validity(vector, Math.ceil(rows / 64) * 8) });
    }
  }
  return job.use(sql, async (connection) => {
    const whole = most <= job.database.thresholds.mostRowsFetchedWhole ? await connection.run(sql) : null;
    const result = whole ?? (await connection.stream(sql));
    try {
      if (whole) for (let index = 0; index < whole.chunkCount; index++) takeAll(whole.getChunk(index));
      else for await (const chunk of result) takeAll(chunk);
    } finally {
      result.closeSync();
    }
  });
}

/** Reads DOUBLE columns as whole buffers. Each column leaves out its own nulls. */
export async function readDoubles(job: Job, sql: string, most: number): Promise<Float64Array[]> {
  const columns: { target: Float64Array; filled: number }[] = [];
  await readVectors(job, sql, most, ({ column, rows, bytes, valid }) => {
    // Pages that are never filled take no memory.
    const read = (columns[column] ??= { target: new Float64Array(most), filled: 0 });
    const numbers = new Float64Array(bytes.buffer, bytes.byteOffset, rows);
    if (valid === null) {
      read.target.set(numbers, read.filled);
      read.filled += rows;
      return;
    }
    for (let row = 0; row < rows; row++)
      if (((valid[row >> 3] ?? 0) >> (row & 7)) & 1) read.target[read.filled++] = numbers[row] ?? 0;
  });
  return columns.map(({ target, filled }) => target.subarray(0, filled));
}
