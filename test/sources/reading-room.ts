import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterEach, beforeEach } from "vitest";
import { Database } from "../../src-main/engine/db/database.ts";
import { Job, type Plain } from "../../src-main/engine/db/job.ts";
import { quoteName, quoteText } from "../../src-main/engine/db/quote.ts";
import { openSource } from "../../src-main/engine/sources/open-source.ts";
import type { ReadRequest, Source, SourceRows } from "../../src-main/engine/sources/source.ts";
import { Stash } from "../../src-main/engine/sources/stash.ts";
import type { ReadOptions } from "../../src-shared/schema/read-options.ts";

export interface ReadTable extends SourceRows {
  source: Source;
  /** Each column's stored type, as DuckDB describes the relation. */
  types: Record<string, string>;
  /** Each column's values as text, in row order. */
  values: Record<string, Plain[]>;
}

/** A folder and a database that are new for each test. */
export class ReadingRoom {
  folder = "";
  job!: Job;
  queries: string[] = [];
  private stash = new Stash();

  constructor() {
    beforeEach(async () => {
      this.folder = mkdtempSync(join(tmpdir(), "assay-sources-"));
      this.queries = [];
      this.stash = new Stash();
      this.job = new Job(await Database.open({ onQuery: (sql) => this.queries.push(sql) }));
    });
    afterEach(async () => {
      await this.job.database.close();
      rmSync(this.folder, { recursive: true });
    });
  }

  path(name: string): string {
    const path = join(this.folder, name);
    mkdirSync(dirname(path), { recursive: true });
    return path;
  }

  file(name: string, content: string | Uint8Array): string {
    writeFileSync(this.path(name), content);
    return this.path(name);
  }

  async parquet(name: string, query: string): Promise<string> {
    await this.job.run(`COPY (${query}) TO ${quoteText(this.path(name))} (FORMAT parquet)`);
    return this.path(name);
  }

  open(locations: string | string[], options?: ReadOptions): Promise<Source> {
    return openSource(this.job, [locations].flat(), options, this.stash);
  }

  async read(locations: string | string[], options?: ReadOptions, request?: ReadRequest): Promise<ReadTable> {
    const source = await this.open(locations, options);
    const rows = await source.read(this.job, request);
    const described = await this.job.describe(rows.relation);
    const texts = described.map(({ name }, index) => `${quoteName(name)}::VARCHAR AS c${index}`);
    const found = await this.job.all<Record<string, Plain>>(
      `SELECT ${texts.join(", ")} FROM ${rows.relation} ORDER BY "#row"`,
    );
    const values = described.map(
      ({ name }, index) => [name, found.map((row) => row[`c${index}`] ?? null)] as const,
    );
    const types = Object.fromEntries(described.slice(0, -2).map(({ name, type }) => [name, type]));
    return { ...rows, source, types, values: Object.fromEntries(values) };
  }

  async tableCount(): Promise<number> {
    return (await this.job.all("FROM duckdb_tables()")).length;
  }
}
