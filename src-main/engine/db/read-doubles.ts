import duckdb from "@duckdb/node-bindings";
import type { Job } from "./job.ts";

/** Reads at most `most` rows of DOUBLE columns as whole buffers. Each column leaves out its own nulls. */
export function readDoubles(job: Job, sql: string, most: number): Promise<Float64Array[]> {
  return job.use(sql, async (connection) => {
    // Streamed, since a whole result would be a second copy, outside DuckDB's memory limit.
    const result = await connection.stream(sql);
    try {
      // Pages that are never filled take no memory.
      const columns = Array.from({ length: result.columnCount }, () => ({
        numbers: new Float64Array(most),
        filled: 0,
      }));
      for await (const { chunk, rowCount } of result) {
        job.stopIfCancelled();
        columns.forEach((column, index) => {
          const vector = duckdb.data_chunk_get_vector(chunk, index);
          column.filled = copyPresent(vector, rowCount, column.numbers, column.filled);
        });
      }
      return columns.map(({ numbers, filled }) => numbers.subarray(0, filled));
    } finally {
      result.closeSync();
    }
  });
}

/** Gives the place in `target` after the last number copied. */
function copyPresent(vector: duckdb.Vector, rows: number, target: Float64Array, start: number): number {
  const bytes = duckdb.vector_get_data(vector, rows * target.BYTES_PER_ELEMENT);
  const numbers = new Float64Array(bytes.buffer, bytes.byteOffset, rows);
  const valid = duckdb.vector_get_validity(vector, Math.ceil(rows / 64) * 8) as Uint8Array | null;
  if (valid === null) {
    target.set(numbers, start);
    return start + rows;
  }
  let filled = start;
  for (let row = 0; row < rows; row++)
    if (((valid[row >> 3] ?? 0) >> (row & 7)) & 1) target[filled++] = numbers[row] ?? 0;
  return filled;
}
