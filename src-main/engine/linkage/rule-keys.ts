import type { RulePart } from "../../../src-shared/schema/blocking.ts";
import type { Job } from "../db/job.ts";
import { readSpectrum, type Spectrum } from "./spectrum.ts";
import { allPresent, partSql, type LinkageRows } from "./written-values.ts";

/** A table with a column for each distinct part of some rules, so that each is trimmed and cut only once. */
export interface RuleKeys {
  table: string;
  /** The table's columns for these parts. */
  keysOf: (parts: readonly RulePart[]) => string[];
}

export async function withRuleKeys<T>(
  job: Job,
  rows: LinkageRows,
  parts: readonly RulePart[],
  work: (keys: RuleKeys) => Promise<T>,
): Promise<T> {
  const sqlOf = (part: RulePart): string =>
    partSql(part, rows.readOptions.missing ?? [], rows.tidy.has(part.column));
  const distinct = [...new Set(parts.map(sqlOf))];
  const table = job.database.newName("keys");
  try {
    const outputs = distinct.map((sql, at) => `${sql} AS part${at}`);
    await job.run(`CREATE TABLE ${table} AS SELECT ${outputs.join(", ")} FROM ${rows.stored}`);
    return await work({
      table,
      keysOf: (some) => some.map((part) => `part${distinct.indexOf(sqlOf(part))}`),
    });
  } finally {
    await job.drop([table]);
  }
}

/** A query in brackets with a row for each block: its keys, and its size `n`. */
export function blocksOf(table: string, keys: readonly string[]): string {
  const key = [...new Set(keys)].join(", ");
  return `(SELECT ${key}, count(*) AS n FROM ${table} WHERE ${allPresent(keys)} GROUP BY ${key})`;
}

export function blockSizes(job: Job, table: string, keys: readonly string[]): Promise<Spectrum> {
  return readSpectrum(job, blocksOf(table, keys));
}
