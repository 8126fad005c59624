import type { ReadOptions } from "../../../../src-shared/schema/read-options.ts";
import { appendColumns } from "../../db/append-columns.ts";
import type { Job } from "../../db/job.ts";
import { quoteName } from "../../db/sql.ts";
import type { FileTable } from "../format.ts";
import { loadedRows } from "../loaded-rows.ts";
import { ROW_NUMBER, type SourceColumn } from "../source.ts";
import { uniqueNames } from "../unique-names.ts";
import { typeByKinds } from "../value-kinds.ts";
import { textCells, typedCells, valueKinds, valuesOf } from "./record-cells.ts";
import { recordFields, type Fields } from "./record-fields.ts";

/** Loads an array of objects once. Its columns are typed as the same records in a JSON file would be. */
export async function recordsTable(
  job: Job,
  name: string,
  records: readonly unknown[],
  options: ReadOptions,
): Promise<FileTable> {
  const rowCount = records.length;
  const found = await recordFields(job, name, records);
  const { names, repeatedNames } = uniqueNames(found.map(({ path }) => path.join(".")));
  const fields = found.map((field, index) => {
    const column = names[index] ?? "";
    const valueAt = valuesOf(records as Fields[], field);
    // The user's own types and missing markers apply to text.
    const isDeclared = Object.hasOwn(options.types ?? {}, column) || (options.missing?.length ?? 0) > 0;
    const cells = (isDeclared ? null : typedCells(field, valueAt)) ?? textCells(name, valueAt);
    return { name: column, kinds: valueKinds(field), cells };
  });

  const texts = fields.filter(({ cells }) => cells.type === "VARCHAR");
  const typed = fields.filter(({ cells }) => cells.type !== "VARCHAR");
  const stored = [...texts, ...typed].map(({ cells }) => cells);
  const table = job.database.newName("records");
  // DuckDB has no table without a column, and an empty array has none.
  if (stored.length === 0) stored.push({ type: "BOOLEAN", cell: () => null });
  await job.run(`CREATE TABLE ${table} (${stored.map(({ type }, at) => `c${at} ${type}`).join(", ")})`);
  await appendColumns(job, table, stored, rowCount);

  const fromText = await typeByKinds(job, table, texts, options, "none");
  const asStored = typed.map((field, at) => `c${texts.length + at} AS ${quoteName(field.name)}, `);
  const relation = `(SELECT ${asStored.join("")}${fromText.select} FROM (SELECT *, rowid + 1 AS ${ROW_NUMBER} FROM ${table}))`;
  const byName = new Map(fromText.columns.map((column) => [column.name, column]));
  const columns = fields.map(
    (field): SourceColumn =>
      byName.get(field.name) ?? { name: field.name, type: field.cells.type, typing: "none" },
  );
  return {
    read: { format: "records", notes: [] },
    columns,
    repeatedNames,
    rowCount,
    portableSql: null,
    rows: (_job, limit = Infinity) =>
      Promise.resolve({
        ...loadedRows(table, "", columns, rowCount, limit),
        relation: limit < rowCount ? `(FROM ${relation} WHERE ${ROW_NUMBER} <= ${limit})` : relation,
        tables: [],
      }),
  };
}
