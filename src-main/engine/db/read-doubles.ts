import type { Job } from "./job.ts";

/** Reads DOUBLE columns that hold no null, with no object made per value. */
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
          const vector = chunk.getColumnVector(column);
          for (let row = 0; row < rows; row++) target[filled + row] = vector.getItem(row) as number;
        });
        filled += rows;
      }
      return columns;
    } finally {
      result.closeSync();
    }
  });
}
