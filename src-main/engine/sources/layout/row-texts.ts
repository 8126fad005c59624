import type { Job } from "../../db/job.ts";
import { quoteName } from "../../db/quote.ts";
import { ROW_NUMBER } from "../../sql/stored-column.ts";
import type { FileRows } from "../format.ts";

/** A row's cells as text, and its number. */
export interface NumberedRow {
  number: number;
  cells: string[];
}

export function textsOf({ columns }: Pick<FileRows, "columns">): string[] {
  return columns.map(({ name }) => `${quoteName(name)}::VARCHAR`);
}

/** The rows from one number to another, in order. */
export async function rowsBetween(
  job: Job,
  rows: FileRows,
  from: number,
  to: number,
): Promise<NumberedRow[]> {
  const cells = textsOf(rows).map((text) => `left(${text}, 300)`);
  const found = await job.all<{ number: number; cells: string }>(
    `SELECT ${ROW_NUMBER} AS number, to_json([${cells.join(", ")}])::VARCHAR AS cells FROM ${rows.relation}
     WHERE ${ROW_NUMBER} BETWEEN ${from} AND ${to} ORDER BY number`,
  );
  return found.map(({ number, cells }) => ({
    number,
    cells: (JSON.parse(cells) as (string | null)[]).map((cell) => cell ?? ""),
  }));
}
