import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import writeXlsxFile from "write-excel-file/node";
import { Database } from "../../src-main/engine/db/database.ts";
import { Job, type Plain } from "../../src-main/engine/db/job.ts";
import { quoteText } from "../../src-main/engine/db/sql.ts";
import { writeArrow } from "../../src-main/engine/rows/export/arrow.ts";
import { writeFileWith } from "../../src-main/engine/store/write-file.ts";
import type { Workload } from "./workloads.ts";

type TableWriter = (job: Job, query: string, path: string) => Promise<unknown>;

function copy(options: string): TableWriter {
  return (job, query, path) => job.run(`COPY (${query}) TO ${quoteText(path)} (${options})`);
}

const WRITERS: Record<string, TableWriter> = {
  ".parquet": copy("FORMAT parquet, COMPRESSION zstd"),
  ".csv": copy("FORMAT csv"),
  ".gz": copy("FORMAT csv, COMPRESSION gzip"),
  ".jsonl": copy("FORMAT json"),
  ".arrow": async (job, query, path) =>
    writeArrow(job, { query, columns: await job.describe(`(${query})`) }, path),
  ".duckdb": (job, query, path) =>
    job.run(`ATTACH ${quoteText(path)} AS bench; CREATE TABLE bench.data AS ${query}; DETACH bench`),
  ".xlsx": writeWorkbook,
};

/** The path of a workload's file, which is built the first time that it is needed. */
export async function tableFile({ file, query }: Workload, folder: string): Promise<string> {
  const path = join(folder, file);
  if (existsSync(path)) return path;
  const write = WRITERS[extname(file)];
  if (!write) throw new Error(`Nothing writes ${file}.`);
  console.error(`Building ${path}`);
  mkdirSync(folder, { recursive: true });
  const job = new Job(await Database.open());
  try {
    await job.run(readFileSync(new URL("workloads.sql", import.meta.url), "utf8"));
    await writeFileWith({ path, replace: false }, async (temporaryPath) => {
      await write(job, query, temporaryPath);
    });
  } finally {
    await job.database.close();
  }
  return path;
}

async function writeWorkbook(job: Job, query: string, path: string): Promise<void> {
  const columns = await job.describe(`(${query})`);
  const rows = (await job.all<Record<string, Plain>>(query)).map((row) =>
    columns.map(({ name, category }) =>
      category === "time" ? new Date(`${String(row[name])}Z`) : (row[name] ?? null),
    ),
  );
  await writeXlsxFile([columns.map(({ name }) => name), ...rows], {
    dateFormat: "yyyy-mm-dd hh:mm:ss",
  }).toFile(path);
}
