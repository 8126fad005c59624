import { DuckDBDataChunk, DuckDBTypeId } from "@duckdb/node-api";
import duckdb from "@duckdb/node-bindings";
import { fill } from "./append-columns.ts";
import { fillBytes, fillTexts, markNulls } from "./fill-vector.ts";
import type { Job } from "./job.ts";

const CHUNK_ROWS = 2048;

export type Appended = string | number | bigint | boolean | null;

/** Values that need no converting: numbers of the column's own type, or sound UTF-8 between ascending offsets. */
export type Buffers = { numbers: Float64Array } | { bytes: Uint8Array; offsets: Int32Array };

export type AppendedColumn =
  Appended[] | (Buffers & { length: number; isNull: ((row: number) => boolean) | null });

/** Adds rows to a table in order. A batch has an entry per column, of the column's own type. */
export function appendBatches(
  job: Job,
  table: string,
  batches: AsyncIterable<AppendedColumn[]>,
): Promise<void> {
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
            if (!Array.isArray(values)) fillFromBuffers(chunk, index, values, start);
            else if (types[index]?.typeId === DuckDBTypeId.VARCHAR)
              fill(chunk, index, { type: "VARCHAR", cell: (row) => values[row] as string | null }, start);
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

function fillFromBuffers(
  chunk: DuckDBDataChunk,
  index: number,
  column: Exclude<AppendedColumn, Appended[]>,
  start: number,
): void {
  const [vector, end] = [duckdb.data_chunk_get_vector(chunk.chunk, index), start + chunk.rowCount];
  if ("numbers" in column) fillBytes(vector, column.numbers.subarray(start, end));
  else fillTexts(vector, column.bytes, column.offsets.subarray(start, end + 1));
  const { isNull } = column;
  if (isNull) markNulls(vector, end - start, (row) => isNull(start + row));
}
