import type { Row } from "../../../src-shared/schema/rows.ts";
import type { Job } from "../db/job.ts";
import { quoteName } from "../db/quote.ts";
import { toScalar } from "../db/scalars.ts";
import { ROW_NUMBER } from "../sql/stored-column.ts";
import { typedRelation, type TypedRows } from "../sql/typed-rows.ts";

/** Of a table whose row numbers run from 1, the rows after the first `offset`. */
export function readRowsByNumber(job: Job, table: TypedRows, offset: number, limit: number): Promise<Row[]> {
  const rows = `(SELECT *, ${ROW_NUMBER} - 1 AS "#place", '' AS "#marked" FROM ${typedRelation(table)})`;
  return readPage(
    job,
    table,
    `${rows} WHERE ${ROW_NUMBER} > ${offset} AND ${ROW_NUMBER} <= ${offset + limit}`,
  );
}

/** `from` has the table's columns, ROW_NUMBER, the order `#place`, and in `#marked` the positions of marked cells. */
export async function readPage(job: Job, table: TypedRows, from: string): Promise<Row[]> {
  const cells = table.columns.map(({ name }) => `${quoteName(name)}::VARCHAR`);
  const rows: Row[] = [];
  const query = `SELECT ${[ROW_NUMBER, '"#marked"', ...cells].join(", ")} FROM ${from} ORDER BY "#place"`;
  await job.stream(query, ([numbers = [], marked = [], ...columns]) => {
    numbers.forEach((number, row) => {
      rows.push({
        number: Number(number),
        cells: table.columns.map((column, index) => toScalar(columns[index]?.[row] as string | null, column)),
        marked: marked[row] ? String(marked[row]).split(",").map(Number) : [],
      });
    });
  });
  return table.malformed && rows.length > 0 ? withWrittenLines(job, table.malformed, rows) : rows;
}

async function withWrittenLines(job: Job, malformed: string, rows: Row[]): Promise<Row[]> {
  const lines = await job.all<{ number: number; line: number; text: string }>(
    `SELECT ${ROW_NUMBER} AS number, line, text FROM ${malformed}
     WHERE ${ROW_NUMBER} IN (${rows.map((row) => row.number).join(", ")})`,
  );
  const written = new Map(lines.map(({ number, line, text }) => [number, { line, text }]));
  return rows.map((row) => (written.has(row.number) ? { ...row, written: written.get(row.number) } : row));
}
