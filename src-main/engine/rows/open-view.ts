import type { Row } from "../../../src-shared/schema/rows.ts";
import type { Job } from "../db/job.ts";
import { joinConditions, quoteName } from "../db/sql.ts";
import { toScalar } from "../db/values.ts";
import { ROW_NUMBER } from "../sources/source.ts";
import { compileSelection } from "./compile-selection.ts";
import { selectedRows, type OrderedSelection } from "./selection-query.ts";
import { typedRelation, type Table } from "./table.ts";

/** Selected rows in their order, ready to be paged. */
export interface View {
  total: number;
  /** The view's own copy of its rows; null when pages come straight from the table. */
  copy: string | null;
  page(job: Job, offset: number, limit: number): Promise<Row[]>;
}

/** A table whose row numbers run from 1 to `total` needs no copy to be paged in that order. */
export function wholeView(table: Table, total: number): View {
  const rows = `(SELECT *, ${ROW_NUMBER} - 1 AS "#place", '' AS "#marked" FROM ${typedRelation(table)})`;
  return {
    total,
    copy: null,
    page: (job, offset, limit) =>
      readPage(job, table, `${rows} WHERE ${ROW_NUMBER} > ${offset} AND ${ROW_NUMBER} <= ${offset + limit}`),
  };
}

export async function copiedView(job: Job, table: Table, request: OrderedSelection): Promise<View> {
  const copy = job.database.newName("view");
  // Columns are copied by position, since one that the user named rowid would hide DuckDB's own.
  const cells = table.columns.map(({ name }, index) => `${quoteName(name)} AS "#${index}"`);
  const outputs = [...cells, ROW_NUMBER, `${markedSql(table, request)} AS "#marked"`].join(", ");
  const total = await job.runWatched(`CREATE TABLE ${copy} AS ${selectedRows(table, request, outputs)}`);
  const named = table.columns.map(({ name }, index) => `"#${index}" AS ${quoteName(name)}`);
  const rows = `(SELECT ${[...named, ROW_NUMBER].join(", ")}, "#marked", ${copy}.rowid AS "#place" FROM ${copy})`;
  return {
    total,
    copy,
    page: (pageJob, offset, limit) =>
      readPage(pageJob, table, `${rows} WHERE "#place" >= ${offset} AND "#place" < ${offset + limit}`),
  };
}

/** The positions of a row's marked cells, joined by commas. */
function markedSql(table: Table, { selection }: OrderedSelection): string {
  const { condition: whole, marks } = compileSelection(selection, table);
  const positions = table.columns.flatMap(({ name }, index) => {
    const conditions = marks
      .filter((mark) => mark.column === name)
      .map(({ condition }) => (condition === whole ? "true" : condition));
    return conditions.length > 0 ? [`CASE WHEN ${joinConditions(conditions, "OR")} THEN '${index}' END`] : [];
  });
  return positions.length > 0 ? `concat_ws(',', ${positions.join(", ")})` : "''";
}

async function readPage(job: Job, table: Table, from: string): Promise<Row[]> {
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
  return table.malformed === null || rows.length === 0 ? rows : withWrittenLines(job, table.malformed, rows);
}

async function withWrittenLines(job: Job, malformed: string, rows: Row[]): Promise<Row[]> {
  const lines = await job.all<{ number: number; line: number; text: string }>(
    `SELECT ${ROW_NUMBER} AS number, line, text FROM ${malformed}
     WHERE ${ROW_NUMBER} IN (${rows.map((row) => row.number).join(", ")})`,
  );
  const written = new Map(lines.map(({ number, line, text }) => [number, { line, text }]));
  return rows.map((row) => (written.has(row.number) ? { ...row, written: written.get(row.number) } : row));
}
