import type { DuckDBValue } from "@duckdb/node-api";
import {
  AsyncByteQueue,
  Field,
  makeData,
  RecordBatch,
  RecordBatchFileWriter,
  Schema,
  Struct,
  type Data,
} from "apache-arrow";
import { toArrowData } from "./arrow-data.ts";
import type { Job } from "./job.ts";

/** Holds what Arrow's writer has produced until it is taken, so that the disk sets the pace. */
class PendingBytes extends AsyncByteQueue {
  private readonly parts: Uint8Array[] = [];

  override write(bytes: Uint8Array): void {
    this.parts.push(bytes);
  }

  take(): Buffer {
    return Buffer.concat(this.parts.splice(0));
  }
}

/** Hands over a query's result as the bytes of an Arrow IPC file, and gives the number of rows. */
export function streamArrowFile(
  job: Job,
  sql: string,
  onBytes: (bytes: Buffer) => Promise<void>,
): Promise<number> {
  return job.use(sql, async (connection) => {
    const result = await connection.stream(sql);
    try {
      const types = result.columnTypes();
      const toBatch = (columns: DuckDBValue[][]): RecordBatch =>
        batchOf(
          result.columnNames(),
          types.map((type, at) => toArrowData(type, columns[at] ?? [])),
        );
      const pending = new PendingBytes();
      const writer = new RecordBatchFileWriter().reset(pending, toBatch([]).schema);
      let rows = 0;
      for await (const chunk of result) {
        writer.write(toBatch(chunk.getColumns()));
        await onBytes(pending.take());
        job.advance(null, (rows += chunk.rowCount));
      }
      writer.finish();
      await onBytes(pending.take());
      return rows;
    } finally {
      result.closeSync();
    }
  });
}

function batchOf(names: string[], children: Data[]): RecordBatch {
  const fields = children.map((child, at) => new Field(names[at] ?? "", child.type, true));
  const length = children[0]?.length ?? 0;
  return new RecordBatch(new Schema(fields), makeData({ type: new Struct(fields), length, children }));
}
