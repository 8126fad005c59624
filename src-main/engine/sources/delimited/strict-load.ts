import { AssayError } from "../../../../src-shared/assay-error.ts";
import type { Job } from "../../db/job.ts";
import { joinConditions, quoteName } from "../../db/sql.ts";
import { problemOf, reasonToPassOver } from "./classify-record.ts";
import type { Layout } from "./find-layout.ts";
import { readCsvSql, UNIT_SEPARATOR, type CsvShape } from "./read-csv-sql.ts";

const ROWS_COMPARED = 3;

/** How DuckDB would read the file by itself. Null when the first lines already show that it could not. */
export function strictShape(layout: Layout, names: readonly string[]): CsvShape | null {
  const { dialect, firstRecords } = layout;
  const delimiter = (dialect.delimiter ?? UNIT_SEPARATOR) + (dialect.spaced ? " " : "");
  const rows = firstRecords.filter((record) => reasonToPassOver(record, layout) !== "blank");
  const length = rows[0]?.fields.length ?? 0;
  const isPlain = rows.every(
    (record) =>
      record.fields.length === length &&
      !record.badQuote &&
      reasonToPassOver(record, layout) !== "comment" &&
      problemOf(record, layout) === null,
  );
  if (rows.length === 0 || !isPlain || Buffer.byteLength(delimiter) > 4 || dialect.escape !== '"') return null;
  const spare = Array.from({ length: length - names.length }, (_, index) => `#spare ${index}`);
  return { names: [...names, ...spare], delimiter, settings: [`skip = ${layout.linesAbove}`] };
}

/**
 * Loads a well-formed UTF-8 file in one parallel pass, and counts its rows. Gives null, and leaves no table,
 * if anything in the file needs the careful reader.
 */
export async function strictLoad(
  job: Job,
  path: string,
  layout: Layout,
  shape: CsvShape,
  table: string,
): Promise<number | null> {
  const fields = shape.names.map(quoteName);
  const columns = fields.slice(0, layout.width);
  const irregular = fields.slice(layout.width).map((spare) => `${spare} <> ''`);
  if (layout.comments === "prose") irregular.push(`starts_with(${columns[0]}, '#')`);
  const guard = `CASE WHEN ${joinConditions(irregular, "OR")} THEN error('CSV row needs care') ELSE true END`;
  // DuckDB drops surplus fields that it takes for null. No unquoted field is a line break, so none is null.
  const settings = ["strict_mode = true", "compression = 'none'", "nullstr = chr(10)", "allow_quoted_nulls = false"];
  let rowCount: number;
  try {
    rowCount = await job.runWatched(`
      CREATE TABLE ${table} AS
      SELECT ${columns.map((column) => `nullif(${column}, '') AS ${column}`).join(", ")}
      FROM ${readCsvSql(path, { ...shape, settings: [...(shape.settings ?? []), ...settings] })}
      ${irregular.length > 0 ? `WHERE ${guard}` : ""}`);
  } catch (error) {
    if (error instanceof AssayError || /^Out of Memory/.test(String((error as Error).message))) throw error;
    return null;
  }
  if (await startsAsExpected(job, table, layout)) return rowCount;
  await job.drop([table]);
  return null;
}

/** DuckDB counts the lines to skip in its own way, so its first rows are checked against the file's head. */
async function startsAsExpected(job: Job, table: string, layout: Layout): Promise<boolean> {
  const expected = layout.firstRecords
    .filter((record) => layout.width === 1 || reasonToPassOver(record, layout) !== "blank")
    .slice(0, ROWS_COMPARED);
  const aliases = Array.from({ length: layout.width }, (_, index) => `c${index}`);
  const loaded = await job.all<Record<string, string | null>>(
    `FROM ${table} AS loaded(${aliases.join(", ")}) LIMIT ${ROWS_COMPARED}`,
  );
  return (
    loaded.length === expected.length &&
    expected.every(({ fields }, row) => aliases.every((alias, column) => (loaded[row]?.[alias] ?? "") === fields[column]))
  );
}
