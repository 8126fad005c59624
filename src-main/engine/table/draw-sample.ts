import type { FullSample } from "../../../src-shared/sampling.ts";
import type { Setup } from "../../../src-shared/schema/setup.ts";
import { timeSource } from "../../../src-shared/segments/time-setup.ts";
import type { Job } from "../db/job.ts";
import type { ReadRequest } from "../sources/source.ts";
import { ROW_NUMBER } from "../sql/stored-column.ts";
import { timeSql } from "../sql/time-sql.ts";
import { valueSql, type TableColumn } from "../sql/typed-rows.ts";
import type { ReadSteps } from "./read-steps.ts";

/**
 * A row's place in a seeded shuffle. It depends on the row's number alone, so that threads cannot change it;
 * with a single hash, some seeds would draw nearly the same rows.
 */
function shuffled(seed: number): string {
  return `hash(hash(${ROW_NUMBER}::BIGINT, ${seed}::BIGINT))`;
}

/** Set when the sample follows from row numbers alone, and nothing is counted over the other rows. */
export function drawnAhead(setup: Setup, { sample, knownRows }: ReadSteps): ReadRequest["onlyFirst"] {
  if (sample.method !== "random" || knownRows === null || setup.scope?.rows || setup.grain) return undefined;
  return { by: shuffled(sample.seed), rows: sample.rows };
}

/** SQL for what an equal-per-value sample gives equal rows to: a column's value, or its window on the setup's clock. */
export function stratumSql(column: TableColumn, { window }: FullSample, setup: Setup): string {
  if (window === undefined) return valueSql(column);
  return `date_trunc('${window}', ${timeSql(timeSource(setup, column.name), column, valueSql(column)).clock})`;
}

/** A table of the numbers of an equal-per-value sample's rows. */
export async function drawEqually(
  job: Job,
  relation: string,
  sample: FullSample,
  stratum: string,
): Promise<string> {
  const drawn = job.scratch.newTable("drawn");
  // Dealing in rounds gives every value the same number of rows, and passes on what a rare value cannot take.
  await job.runWatched(
    `CREATE TABLE ${drawn} AS
     SELECT ${ROW_NUMBER} FROM (SELECT ${ROW_NUMBER}, ${stratum} AS value, ${shuffled(sample.seed)} AS place FROM ${relation})
     ORDER BY row_number() OVER (PARTITION BY value ORDER BY place), place
     LIMIT ${sample.rows}`,
  );
  return drawn;
}

/** A query for the sample's rows, in the source's order. Those of an equal-per-value sample are `drawn` already. */
export function sampleQuery(
  relation: string,
  outputs: string,
  sample: FullSample,
  drawn: string | null,
): string {
  if (sample.method === "first")
    return `SELECT ${outputs} FROM ${relation} ORDER BY ${ROW_NUMBER} LIMIT ${sample.rows}`;
  // Row numbers are drawn first, as they cost no decoding.
  const numbers =
    drawn ?? `(SELECT ${ROW_NUMBER} FROM ${relation} ORDER BY ${shuffled(sample.seed)} LIMIT ${sample.rows})`;
  return `SELECT ${outputs} FROM ${relation} WHERE ${ROW_NUMBER} IN (FROM ${numbers}) ORDER BY ${ROW_NUMBER}`;
}
