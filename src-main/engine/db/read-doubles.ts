import duckdb from "@duckdb/node-bindings";
import type { Job } from "./job.ts";

/** Reads at most `most` rows of DOUBLE columns that hold no null, as whole buffers. */
export function readDoubles(job: Job, sql: string, most: number): Promise<Float64Array[]> {
  return job.use(sql, async (connection) => {
    // Streamed, since a whole result would be a second copy, outside DuckDB's memory limit.
    const result = await connection.stream(sql);
    try {
      // Pages that are never filled take no memory.
      const columns = Array.from({ length: result.columnCount }, () => new Float64Array(most));
      let filled = 0;
      for await (const chunk of result) {
        job.stopIfCancelled();
        const rows = chunk.rowCount;
        columns.forEach((target, column) => {
          const bytes = duckdb.vector_get_data(
            duckdb.data_chunk_get_vector(chunk.chunk, column),
            rows * target.BYTES_PER_ELEMENT,
          );
          target.set(new Float64Array(bytes.buffer, bytes.byteOffset, rows), filled);
        });
        filled += rows;
      }
      return columns.map((column) => column.subarray(0, filled));
    } finally {
      result.closeSync();
    }
  });
}
