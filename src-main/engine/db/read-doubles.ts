import duckdb from "@duckdb/node-bindings";
import type { Job } from "./job.ts";

/** Reads DOUBLE columns that hold no null, as whole buffers. */
export function readDoubles(job: Job, sql: string): Promise<Float64Array[]> {
  return job.use(sql, async (connection) => {
    const result = await connection.run(sql);
    try {
      const columns = Array.from({ length: result.columnCount }, () => new Float64Array(result.rowCount));
      let filled = 0;
      // The result is already whole, so its chunks need no trip to another thread.
      for (let index = 0; index < result.chunkCount; index++) {
        const chunk = result.getChunk(index);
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
      return columns;
    } finally {
      result.closeSync();
    }
  });
}
