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
import { writeXlsx } from "./xlsx.ts";

const WRITERS: Record<RowFormat, RowWriter> = {
  csv: writeCsv,
  jsonl: writeJsonLines,
  parquet: writeParquet,
  arrow: writeArrow,
  xlsx: writeXlsx,
};

/** A file, in the format that its extension names, or a stream, which is left open. */
export type Destination = (Target & { byteOrderMark?: boolean }) | { stream: Writable; format?: RowFormat };

export function writeRows(job: Job, rows: ExportedRows, to: Destination): Promise<RowsExported> {
  const format = "path" in to ? rowFormatOf(to.path) : (to.format ?? "csv");
  const write = format === "csv" && "path" in to && to.byteOrderMark ? writeMarkedCsv : WRITERS[format];
  return writeTo(job, to, (path) => write(job, rows, path));
}

/** Sends the file that `write` makes to its destination, once it is whole. */
export async function writeTo<Result>(
  job: Job,
  to: Destination,
  write: (path: string) => Promise<Result>,
): Promise<Result> {
  if ("stream" in to) return send(job, to.stream, write);
  let result!: Result;
  await writeFileWith(to, async (temporaryPath) => {
    result = await write(temporaryPath);
    job.stopIfCancelled();
  });
  return result;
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
async function send<Result>(
  job: Job,
  stream: Writable,
  write: (path: string) => Promise<Result>,
): Promise<Result> {
  const path = join(job.database.scratchFolder, job.database.newName("export"));
  try {
    const exported = await write(path);
    await pipeline(createReadStream(path), stream, { end: false, signal: job.options.signal });
    return exported;
  } finally {
    await rm(path, { force: true });
  }
}
