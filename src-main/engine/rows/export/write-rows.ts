import { createReadStream } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import type { Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { rowFormatOf } from "../../../../src-shared/export/row-format.ts";
import type { RowFormat, RowsExported } from "../../../../src-shared/schema/rows.ts";
import type { Job } from "../../db/job.ts";
import { writeFileWith, type Target } from "../../store/write-file.ts";
import { writeArrow } from "./arrow.ts";
import { writeCsv } from "./csv.ts";
import { writeJsonLines } from "./json-lines.ts";
import { writeParquet } from "./parquet.ts";
import type { ExportedRows, RowWriter } from "./row-writer.ts";

const WRITERS: Record<RowFormat, RowWriter> = {
  csv: writeCsv,
  jsonl: writeJsonLines,
  parquet: writeParquet,
  arrow: writeArrow,
};

/** Writes to a file, in the format that its extension names, or to a stream, which is left open. */
export async function writeRows(
  job: Job,
  rows: ExportedRows,
  to: Target | { stream: Writable; format?: RowFormat },
): Promise<RowsExported> {
  if ("stream" in to) return sendRows(job, rows, to.stream, WRITERS[to.format ?? "csv"]);
  const write = WRITERS[rowFormatOf(to.path)];
  let exported: RowsExported = { rows: 0, guardedCells: 0 };
  await writeFileWith(to, async (temporaryPath) => {
    exported = await write(job, rows, temporaryPath);
    job.stopIfCancelled();
  });
  return exported;
}

/** By way of a scratch file, since DuckDB writes rows many times as fast as it hands them over. */
async function sendRows(
  job: Job,
  rows: ExportedRows,
  stream: Writable,
  write: RowWriter,
): Promise<RowsExported> {
  const path = join(job.database.scratchFolder, job.database.newName("export"));
  try {
    const exported = await write(job, rows, path);
    await pipeline(createReadStream(path), stream, { end: false, signal: job.options.signal });
    return exported;
  } finally {
    await rm(path, { force: true });
  }
}
