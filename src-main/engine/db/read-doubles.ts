import type { Job } from "./job.ts";

/** Reads two DOUBLE columns with no nulls, of at most `length` rows, with no object made per value. */
export function readDoublePairs(
  job: Job,
  sql: string,
  length: number,
): Promise<[Float64Array, Float64Array]> {
  return job.use(sql, async (connection) => {
    const pair: [Float64Array, Float64Array] = [new Float64Array(length), new Float64Array(length)];
    const result = await connection.run(sql);
    let filled = 0;
    try {
      for await (const chunk of result) {
        job.stopIfCancelled();
        const rows = chunk.rowCount;
        pair.forEach((target, column) => {
          const vector = chunk.getColumnVector(column);
          for (let row = 0; row < rows; row++) target[filled + row] = vector.getItem(row) as number;
        });
        filled += rows;
      }
    } finally {
      result.closeSync();
    }
    return [pair[0].subarray(0, filled), pair[1].subarray(0, filled)];
  });
}
