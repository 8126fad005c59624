import type { Job } from "../db/job.ts";
import { quoteName } from "../db/quote.ts";
import { categoryOf } from "../db/types.ts";
import type { SourceColumn } from "../sql/stored-column.ts";

// DuckDB holds a text in 16 bytes, and beside them the characters of one longer than 12.
const INLINE_TEXT = 12;
const ROW_NUMBER_AND_FILE = 12;

function width(type: string): number {
  if (/^(BOOLEAN|U?TINYINT)$/.test(type)) return 1;
  if (/^U?SMALLINT$/.test(type)) return 2;
  if (/^(U?INTEGER|FLOAT|DATE)$/.test(type)) return 4;
  return /^(U?BIGINT|DOUBLE|TIME[A-Z_ ]*)$/.test(type) ? 8 : 16;
}

/** The least memory that these rows take. */
export function fixedBytes(columns: readonly SourceColumn[], rows: number): number {
  return rows * columns.reduce((bytes, { type }) => bytes + width(type), ROW_NUMBER_AND_FILE);
}

/** The memory that rows in the database take, long texts and lists included. */
export async function measureBytes(
  job: Job,
  relation: string,
  columns: readonly SourceColumn[],
  rows: number,
): Promise<number> {
  const sums = columns
    .filter(({ type }) => ["text", "other"].includes(categoryOf(type)))
    .map(({ name }) => `strlen(${quoteName(name)}::VARCHAR)`)
    .map((length) => `coalesce(sum(CASE WHEN ${length} > ${INLINE_TEXT} THEN ${length} END), 0)`);
  if (sums.length === 0) return fixedBytes(columns, rows);
  const { bytes } = await job.one<{ bytes: number }>(
    `SELECT list_sum([${sums.join(", ")}]) AS bytes FROM ${relation}`,
  );
  return fixedBytes(columns, rows) + bytes;
}
