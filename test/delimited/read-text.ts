import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, beforeAll } from "vitest";
import { Database } from "../../src-main/engine/db/database.ts";
import { Job, type Plain } from "../../src-main/engine/db/job.ts";
import { delimitedFormat } from "../../src-main/engine/sources/delimited/delimited-format.ts";
import type { FileRows, FileTable, LocalFile } from "../../src-main/engine/sources/format.ts";
import type { ReadOptions } from "../../src-shared/schema/read-options.ts";

export interface TextRead {
  table: FileTable;
  loaded: FileRows;
  names: string[];
  rows: Plain[][];
  /** Each as row number, line, text and problem. */
  malformed: Plain[][];
  totals: Plain[][];
  queries: string[];
}

type Request = ReadOptions & { limit?: number; compression?: LocalFile["compression"]; name?: string };

/** Gives a test file a function that saves content as a file and reads it as delimited text. */
export function useTextReader(): (content: string | Buffer, request?: Request) => Promise<TextRead> {
  let database: Database;
  let queries: string[] = [];
  beforeAll(async () => {
    database = await Database.open({ onQuery: (sql) => queries.push(sql) });
  });
  afterAll(() => database.close());

  return async (content, { limit, compression, name = "table.csv", ...options } = {}) => {
    const job = new Job(database);
    const path = join(database.scratchFolder, name);
    await writeFile(path, content);
    queries = [];
    const table = await delimitedFormat.inspect(
      job,
      { path, name, bytes: Buffer.byteLength(content), compression },
      options,
    );
    const loaded = await table.rows(job, limit);
    const select = async (columns: string, relation: string | null): Promise<Plain[][]> => {
      const rows: Plain[][] = [];
      if (relation === null) return rows;
      await job.stream(`SELECT ${columns} FROM ${relation} ORDER BY "#row"`, (batch) => {
        batch[0]?.forEach((_, row) => rows.push(batch.map((column) => column[row] ?? null)));
      });
      return rows;
    };
    return {
      table,
      loaded,
      queries: [...queries],
      names: table.columns.map((column) => column.name),
      rows: await select('* EXCLUDE ("#row")', loaded.relation),
      malformed: await select('"#row", line, text, problem', loaded.malformed),
      totals: await select("*", loaded.totals),
    };
  };
}
