import type { RowsRequest } from "../../../src-shared/schema/rows.ts";
import { quoteName } from "../db/sql.ts";
import { selectionQuery } from "../rows/selection-query.ts";
import { tableColumn, typedColumnsSql, type Table } from "../rows/table.ts";
import { FILE_INDEX, ROW_NUMBER, type Source } from "../sources/source.ts";
import { filesInScope, scopeCondition } from "./scope.ts";

/** The selection's query for a user to run in DuckDB, with `data` defined over the source where SQL can read it. */
export function shownSql(source: Source, table: Table, request: RowsRequest, sampled: boolean): string {
  const { setup, selection } = request;
  if (selection.type === "query")
    return `${commented(["data is the table as Assay read it; any other is named in the setup's tables."])}${selection.query}`;
  const query = selectionQuery(
    { ...table, stored: "written" },
    request,
    table.columns.map(({ name }) => quoteName(name)).join(", "),
  );
  const comments = sampled ? ["The count was taken on a sample; on every row this query may find more."] : [];
  const usesWritten = query.includes("FROM written)");
  if (usesWritten) comments.push("written holds the same rows as data, before their text was given types.");
  const repaired = table.totals !== null || table.malformed !== null;
  const byFile = query.includes(FILE_INDEX) || filesInScope(setup, source.description) !== undefined;
  if (source.portableSql === null || repaired || byFile) {
    comments.push(
      `data is the table as Assay read it; ${ROW_NUMBER} numbers its rows and ${FILE_INDEX} its files.`,
    );
    return `${commented(comments)}${query};`;
  }
  const columns = source.columns.map(
    (stored) => table.columns.find(({ name }) => name === stored.name) ?? tableColumn(stored, null),
  );
  const scope = scopeCondition(setup, columns);
  const data = [
    `SELECT ${[...typedColumnsSql(table.columns), ROW_NUMBER].join(", ")}`,
    `FROM (SELECT *, row_number() OVER () AS ${ROW_NUMBER} FROM ${source.portableSql})`,
    ...(scope === null ? [] : [`WHERE ${scope}`]),
  ];
  const written = usesWritten ? `written AS (\n  ${["SELECT *", ...data.slice(1)].join("\n  ")}\n), ` : "";
  return `${commented(comments)}WITH ${written}data AS (\n  ${data.join("\n  ")}\n)\n${query};`;
}

function commented(lines: string[]): string {
  return lines.map((line) => `-- ${line}\n`).join("");
}
