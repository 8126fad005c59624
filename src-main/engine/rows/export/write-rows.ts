import { createReadStream, createWriteStream } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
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
  to: (Target & { byteOrderMark?: boolean }) | { stream: Writable; format?: RowFormat },
): Promise<RowsExported> {
  if ("stream" in to) return sendRows(job, rows, to.stream, WRITERS[to.format ?? "csv"]);
  const write = WRITERS[rowFormatOf(to.path)];
  let exported: RowsExported = { rows: 0, guardedCells: 0 };
  await writeFileWith(to, async (temporaryPath) => {
    exported = await (to.byteOrderMark && write === writeCsv ? writeMarkedCsv : write)(
      job,
      rows,
      temporaryPath,
    );
    job.stopIfCancelled();
  });
  return exported;
}

/** Excel reads a CSV file as UTF-8 only after a byte order mark, which DuckDB cannot put before a header. */
async function writeMarkedCsv(job: Job, rows: ExportedRows, path: string): Promise<RowsExported> {
  const unmarked = `${path}.unmarked`;
  const exported = await writeCsv(job, rows, unmarked);
  await writeFile(path, "\uFEFF");
  await pipeline(createReadStream(unmarked), createWriteStream(path, { flags: "a" }), {
    signal: job.options.signal,
  });
  await rm(unmarked);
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
