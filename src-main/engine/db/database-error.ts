import type { DuckDBConnection } from "@duckdb/node-api";
import { AssayError } from "../../../src-shared/assay-error.ts";
import { formatBytes } from "../../../src-shared/wording/numbers.ts";
import { isDiskFull, temporaryDiskFull } from "../store/write-failure.ts";

/** DuckDB refused a statement or the data in it. Any other error is Assay's own, and must end the work. */
export class DatabaseError extends Error {
  constructor(cause: Error) {
    super(cause.message, { cause });
  }

  /** The first line, which the statement or a native stack trace may follow. */
  get reason(): string {
    return (this.message.split("\n")[0] ?? "").replace(/[.!:\s\p{Cc}]+$/u, "");
  }
}

/** The client throws plain errors, with DuckDB's own words or its own on what failed. */
export function isFromDuckDB(error: unknown): error is Error {
  return (
    error instanceof Error && error.constructor === Error && /^([\w ]+ Error:|Failed to )/.test(error.message)
  );
}

/** For a `catch` that explains the database's errors, and lets all others through. */
export function fromDatabase(error: unknown): DatabaseError {
  if (error instanceof DatabaseError) return error;
  throw error;
}

/** A lack of memory or of scratch space, in plain words. It is no fault of a file or a column, so it ends the work. */
export function lackOfRoom(error: Error, memoryLimit: number, scratchFolder: string): AssayError | undefined {
  // DuckDB stops spilling just before the disk is full, and calls that a lack of memory.
  const spillIsFull = /^Out of Memory Error: failed to offload/.test(error.message);
  if (spillIsFull || (isDiskFull(error) && error.message.includes(scratchFolder)))
    return temporaryDiskFull(error);
  if (
    !/^(Out of Memory|(TransactionContext Error|Failed to [\w ]+): .*(failed to (pin|allocate)|could not allocate))/.test(
      error.message,
    )
  )
    return undefined;
  return new AssayError(
    "out-of-memory",
    `This needs more than the ${formatBytes(memoryLimit)} of memory allowed. Take a sample or fewer columns, or on the command line raise --memory-limit.`,
    { cause: error },
  );
}

/** After some of its own faults, DuckDB refuses every further query. */
export async function hasEnded(error: Error, connection: DuckDBConnection): Promise<boolean> {
  if (!/\b(INTERNAL|FATAL) Error/.test(error.message)) return false;
  return connection.run("SELECT 1").then(
    () => false,
    (next: unknown) => String(next).includes("invalidated"),
  );
}

export function databaseEnded(cause: unknown): AssayError {
  return new AssayError(
    "engine-stopped",
    "The engine met a fault of its own and had to stop. Try again. If it stops again, check that the source is whole, or leave out some columns.",
    { cause },
  );
}
