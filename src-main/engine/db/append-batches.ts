import { DuckDBDataChunk, DuckDBTypeId } from "@duckdb/node-api";
import { fill } from "./append-columns.ts";
import type { Job } from "./job.ts";

const CHUNK_ROWS = 2048;

export type Appended = string | number | bigint | boolean | null;

/** Adds rows to a table in order. A batch is one array per column, of the column's own type. */
export function appendBatches(job: Job, table: string, batches: AsyncIterable<Appended[][]>): Promise<void> {
  return job.database.withConnection(job.options.signal, async (connection) => {
    const appender = await connection.createAppender(table);
    try {
      const types = Array.from({ length: appender.columnCount }, (_, index) => appender.columnType(index));
      for await (const columns of batches) {
        const rows = columns[0]?.length ?? 0;
        for (let start = 0; start < rows; start += CHUNK_ROWS) {
          job.stopIfCancelled();
          const chunk = DuckDBDataChunk.create(types, Math.min(CHUNK_ROWS, rows - start));
          columns.forEach((values, index) => {
            const cell = (row: number): string | null => values[row] as string | null;
            if (types[index]?.typeId === DuckDBTypeId.VARCHAR)
              fill(chunk, index, { type: "VARCHAR", cell }, start);
            else chunk.setColumnValues(index, values.slice(start, start + CHUNK_ROWS));
          });
          appender.appendDataChunk(chunk);
          // Node's collector does not see a chunk's text, so it is freed here.
          chunk.reset();
        }
      }
    } finally {
      appender.closeSync();
    }
  });
}
