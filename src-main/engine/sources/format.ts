import type { FormatId, ReadOptions } from "../../../src-shared/schema/read-options.ts";
import type { Reading } from "../../../src-shared/schema/source.ts";
import type { Job } from "../db/job.ts";
import type { SourceColumn, SourceRows } from "./source.ts";

/** A file on this machine. */
export interface LocalFile {
  path: string;
  /** What messages call it. */
  name: string;
  bytes: number;
  compression?: "gzip" | "zstd";
}

/** One file's rows. Their relation has ROW_NUMBER, counted within the file, and no FILE_INDEX. */
export type FileRows = Omit<SourceRows, "structure">;

/** One file, inspected: its schema and first lines have been read, and no more. */
export interface FileTable {
  read: Reading;
  columns: SourceColumn[];
  repeatedNames: string[][];
  /** Null unless the file states it. */
  rowCount: number | null;
  portableSql: string | null;
  rows(job: Job, limit?: number): Promise<FileRows>;
}

export interface Format {
  id: FormatId;
  /** Lower case, with the dot. */
  extensions: readonly string[];
  /** Throws a `bad-source` AssayError that names the file, the cause and what to do. */
  inspect(job: Job, file: LocalFile, options: ReadOptions): Promise<FileTable>;
}
