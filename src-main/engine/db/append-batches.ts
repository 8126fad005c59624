import { DuckDBDataChunk } from "@duckdb/node-api";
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
          const chunk = DuckDBDataChunk.create(types);
          chunk.setColumns(columns.map((values) => values.slice(start, start + CHUNK_ROWS)));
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
