import { setImmediate } from "node:timers/promises";
import { DuckDBDataChunk } from "@duckdb/node-api";
import duckdb from "@duckdb/node-bindings";
import { fillBytes, INLINE_BYTES, markNulls, TEXT_BYTES } from "./fill-vector.ts";
import type { Job } from "./job.ts";

const CHUNK_ROWS = 2048;
const CHUNKS_BETWEEN_PAUSES = 16;

/** Each type, with the value that a cell of it takes. An instant is in microseconds. */
interface Cells {
  VARCHAR: string;
  DOUBLE: number;
  BOOLEAN: boolean;
  BIGINT: bigint;
  "TIMESTAMP WITH TIME ZONE": bigint;
}

export type FilledColumn = {
  [Type in keyof Cells]: { type: Type; cell: (row: number) => Cells[Type] | null };
}[keyof Cells];

/**
 * Adds rows to a table by filling DuckDB's vectors as whole buffers. The client's own setters
 * make several objects and a native call for each value, which is most of the cost of a large array.
 */
export function appendColumns(job: Job, table: string, columns: FilledColumn[], rows: number): Promise<void> {
  return job.database.withConnection(job.options.signal, async (connection) => {
    const appender = await connection.createAppender(table);
    try {
      const types = columns.map((_, index) => appender.columnType(index));
      for (let start = 0; start < rows; start += CHUNK_ROWS) {
        const count = Math.min(CHUNK_ROWS, rows - start);
        const chunk = DuckDBDataChunk.create(types, count);
        columns.forEach((column, index) => {
          fill(chunk, index, column, start);
        });
        appender.appendDataChunk(chunk);
        // Node's collector does not see a chunk's text, so it is freed here.
        chunk.reset();
        if ((start + CHUNK_ROWS) % (CHUNK_ROWS * CHUNKS_BETWEEN_PAUSES) !== 0) continue;
        await setImmediate();
        job.advance((start + count) / rows, start + count);
      }
    } finally {
      appender.closeSync();
    }
  });
}

/** Fills one column of a chunk that has its row count, from row `start` of the column. */
export function fill(chunk: DuckDBDataChunk, index: number, column: FilledColumn, start: number): void {
  const [vector, count] = [duckdb.data_chunk_get_vector(chunk.chunk, index), chunk.rowCount];
  const nulls = new Uint8Array(count);
  if (column.type === "VARCHAR") {
    const slots = new Uint8Array(count * TEXT_BYTES);
    const long: [number, string][] = [];
    for (let at = 0; at < count; at++) {
      const text = column.cell(start + at);
      if (text === null) nulls[at] = 1;
      else if (!writeInline(slots, at * TEXT_BYTES, text)) long.push([at, text]);
    }
    fillBytes(vector, slots);
    for (const [at, text] of long) duckdb.vector_assign_string_element(vector, at, text);
  } else if (column.type === "DOUBLE" || column.type === "BOOLEAN") {
    const numbers = column.type === "DOUBLE" ? new Float64Array(count) : new Uint8Array(count);
    for (let at = 0; at < count; at++) {
      const value = column.cell(start + at);
      if (value === null) nulls[at] = 1;
      else numbers[at] = Number(value);
    }
    fillBytes(vector, numbers);
  } else {
    const wholes = new BigInt64Array(count);
    for (let at = 0; at < count; at++) {
      const value = column.cell(start + at);
      if (value === null) nulls[at] = 1;
      else wholes[at] = value;
    }
    fillBytes(vector, wholes);
  }
  markNulls(vector, count, (at) => nulls[at] === 1);
}

/** Writes a short ASCII text into its slot, and says whether the text was one. */
function writeInline(slots: Uint8Array, offset: number, text: string): boolean {
  if (text.length > INLINE_BYTES) return false;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code > 0x7f) return false;
    slots[offset + TEXT_BYTES - INLINE_BYTES + at] = code;
  }
  slots[offset] = text.length;
  return true;
}
