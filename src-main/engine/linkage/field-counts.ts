import type { FieldCounts } from "../../../src-shared/schema/linkage.ts";
import type { Job } from "../db/job.ts";
import { FILE_INDEX, ROW_NUMBER } from "../sql/stored-column.ts";
import type { Table } from "../table/table.ts";

const MOST_LINES_LISTED = 10_000;

/** The reader has already noted each line that is not as wide as its table, so this needs no second pass. */
export async function countFields(job: Job, rows: Table, expected: number): Promise<FieldCounts> {
  const { source } = rows.opened;
  const { files } = source.description;
  const fields = source.columns.filter(({ name }) => !Object.hasOwn(files[0]?.partition ?? {}, name)).length;
  if (rows.malformed === null)
    return { expected, usual: { fields, rows: rows.count }, oddLines: 0, lines: [] };
  const uneven = String.raw`(
    SELECT ${ROW_NUMBER}, ${FILE_INDEX} AS file, line,
           try_cast(regexp_extract(problem, '^\d+') AS INTEGER) AS fields
    FROM ${rows.malformed} JOIN (SELECT ${ROW_NUMBER}, ${FILE_INDEX} FROM ${rows.stored}) USING (${ROW_NUMBER})
    WHERE regexp_matches(problem, '^\d+ field|not closed'))`;
  const isOdd = `fields IS DISTINCT FROM ${expected}`;
  const { unusual, oddLines } = await job.one<{ unusual: number; oddLines: number }>(
    `SELECT count(*) AS unusual, count(*) FILTER (${isOdd}) AS "oddLines" FROM ${uneven}`,
  );
  const lines = await job.all<{ file: number; line: number; fields: number | null }>(
    `SELECT file, line, fields FROM ${uneven} WHERE ${isOdd} ORDER BY ${ROW_NUMBER} LIMIT ${MOST_LINES_LISTED}`,
  );
  return {
    expected,
    usual: { fields, rows: rows.count - unusual },
    oddLines,
    lines: lines.map((line) => ({ ...line, file: files[line.file]?.name ?? "" })),
  };
}
