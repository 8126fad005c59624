import type { Job } from "../../db/job.ts";
import { quoteName } from "../../db/quote.ts";
import { ROW_NUMBER } from "../../sql/stored-column.ts";
import type { FileRows } from "../format.ts";

const CHARACTERS_COMPARED = 300;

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
  const found: NumberedRow[] = [];
  // Plain columns, since a function on each would double the query's cost on a wide table.
  await job.stream(
    `SELECT ${ROW_NUMBER}, ${textsOf(rows).join(", ")} FROM ${rows.relation}
     WHERE ${ROW_NUMBER} BETWEEN ${from} AND ${to}`,
    ([numbers = [], ...columns]) => {
      numbers.forEach((number, row) => {
        const cells = columns.map((texts) => String(texts[row] ?? "").slice(0, CHARACTERS_COMPARED));
        found.push({ number: Number(number), cells });
      });
    },
  );
  return found.sort((a, b) => a.number - b.number);
}
