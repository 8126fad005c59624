import type { Job } from "../db/job.ts";
import type { FileRows } from "./format.ts";
import { ROW_NUMBER, type SourceColumn } from "./source.ts";

/** Names the tables of one read. `kept` ones outlive a read that succeeds; the rest are dropped either way. */
export interface ReadTables {
  kept(purpose: string): string;
  temporary(purpose: string): string;
  /** Takes tables that were made elsewhere as temporary ones. */
  adopt(tables: string[]): void;
}

export async function withTables(
  job: Job,
  read: (tables: ReadTables) => Promise<Omit<FileRows, "tables">>,
): Promise<FileRows> {
  const kept: string[] = [];
  const temporary: string[] = [];
  const nameIn = (names: string[]) => (purpose: string) => {
    const name = job.database.newName(purpose);
    names.push(name);
    return name;
  };
  const adopt = (tables: string[]): void => void temporary.push(...tables);
  try {
    return { ...(await read({ kept: nameIn(kept), temporary: nameIn(temporary), adopt })), tables: kept };
  } catch (error) {
    temporary.push(...kept);
    throw error;
  } finally {
    await job.drop(temporary);
  }
}

/** The rows of a table that was filled in order, with up to one row past `limit` to show that there are more. */
export function loadedRows(
  table: string,
  select: string,
  columns: SourceColumn[],
  stored: number,
  limit: number = Infinity,
): Omit<FileRows, "tables"> {
  const complete = stored <= limit;
  return {
    relation: `(SELECT ${select}, rowid + 1 AS ${ROW_NUMBER} FROM ${table}${complete ? "" : ` WHERE rowid < ${limit}`})`,
    columns,
    rowCount: Math.min(stored, limit),
    complete,
    loaded: true,
    malformed: null,
    totals: null,
    notes: [],
  };
}

export function limitClause(limit: number | undefined): string {
  return limit === undefined ? "" : `LIMIT ${limit + 1}`;
}
