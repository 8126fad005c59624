import type { DuckDBConnection, DuckDBValue } from "@duckdb/node-api";
import { AssayError } from "../../../src-shared/assay-error.ts";
import type { Progress } from "../../../src-shared/progress.ts";
import type { TypedColumn } from "../../../src-shared/schema/scalar.ts";
import type { Database } from "./database.ts";
import { typedColumn } from "./types.ts";

const PROGRESS_EVERY_MS = 100;

export interface JobOptions {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** A result's value. Counts arrive as numbers; cast anything that must stay exact, or is not one of these, to VARCHAR. */
export type Plain = string | number | boolean | null;

/** One request's use of the database: its queries, its cancel signal and its progress. */
export class Job {
  private progress: Progress = { stage: "Starting", readsSource: false, fraction: null, rowsSeen: null };

  constructor(
    readonly database: Database,
    readonly options: JobOptions = {},
  ) {}

  startStage(stage: string, readsSource: boolean): void {
    this.progress = { stage, readsSource, fraction: null, rowsSeen: null };
    this.advance(null);
  }

  advance(fraction: number | null, rowsSeen: number | null = null): void {
    this.stopIfCancelled();
    this.options.onProgress?.({ ...this.progress, fraction, rowsSeen });
  }

  /** For loops that run no query. */
  stopIfCancelled(): void {
    if (this.options.signal?.aborted) throw new AssayError("cancelled", "Cancelled.");
  }

  /** Runs statements and gives the number of rows that the last one wrote. */
  run(sql: string): Promise<number> {
    return this.use(sql, async (connection) => rowsWritten(connection, sql));
  }

  /** As `run`, for a stage's one long statement: DuckDB's progress becomes the stage's. */
  runWatched(sql: string, expectedRows: number | null = null): Promise<number> {
    return this.use(sql, async (connection) => {
      const watch = setInterval(() => {
        const fraction = connection.progress.percentage / 100;
        if (fraction < 0 || this.options.signal?.aborted) return;
        this.advance(fraction, expectedRows === null ? null : Math.round(fraction * expectedRows));
      }, PROGRESS_EVERY_MS);
      return rowsWritten(connection, sql).finally(() => {
        clearInterval(watch);
      });
    });
  }

  /** Every row of a result that is known to be small. */
  all<Row extends object>(sql: string): Promise<Row[]> {
    return this.use(sql, async (connection) => {
      const reader = await connection.runAndReadAll(sql);
      return reader.convertRowObjects(toPlain) as Row[];
    });
  }

  async one<Row extends object>(sql: string): Promise<Row> {
    const [row] = await this.all<Row>(sql);
    if (row === undefined) throw new AssayError("internal", "A query that must give a row gave none.");
    return row;
  }

  /** Hands over a result of any size, a batch at a time, as one array per column. Run no query in `onBatch`. */
  stream(sql: string, onBatch: (columns: Plain[][]) => void | Promise<void>): Promise<void> {
    return this.use(sql, async (connection) => {
      const result = await connection.stream(sql);
      try {
        for await (const chunk of result) {
          this.stopIfCancelled();
          await onBatch(chunk.convertColumns(toPlain));
        }
      } finally {
        result.closeSync();
      }
    });
  }

  /** The columns of a table or of a query in brackets. */
  async describe(relation: string): Promise<TypedColumn[]> {
    const rows = await this.all<{ column_name: string; column_type: string }>(`DESCRIBE FROM ${relation}`);
    return rows.map((row) => typedColumn(row.column_name, row.column_type));
  }

  /** Drops tables even after a cancel. */
  async drop(tables: readonly string[]): Promise<void> {
    if (tables.length === 0) return;
    await new Job(this.database).run(tables.map((table) => `DROP TABLE IF EXISTS ${table}`).join("; "));
  }

  /** For the other files of this folder, which need the connection itself. */
  use<T>(sql: string, work: (connection: DuckDBConnection) => Promise<T>): Promise<T> {
    this.database.options.onQuery?.(sql);
    return this.database.withConnection(this.options.signal, work);
  }
}

async function rowsWritten(connection: DuckDBConnection, sql: string): Promise<number> {
  const reader = await connection.runAndReadAll(sql);
  const count = reader.getRows()[0]?.[0];
  return typeof count === "bigint" ? Number(count) : 0;
}

function toPlain(value: DuckDBValue): Plain {
  if (typeof value === "bigint") return Number(value);
  return typeof value === "object" && value !== null ? value.toString() : value;
}
