import type { ReadOptions } from "../../../../src-shared/schema/read-options.ts";
import { append, type Appended } from "../../db/append.ts";
import type { Job } from "../../db/job.ts";
import { quoteName } from "../../db/quote.ts";
import { ROW_NUMBER, type SourceColumn } from "../../sql/stored-column.ts";
import type { FileTable } from "../format.ts";
import { loadedRows } from "../loaded-rows.ts";
import { uniqueNames } from "../unique-names.ts";
import { typeByKinds } from "../value-kinds.ts";
import { textCells, typedCells, valueKinds, valuesOf, type Cells } from "./record-cells.ts";
import { recordFields, type Fields } from "./record-fields.ts";

// The values of a larger batch would outlive a collection of garbage, and be copied by it.
const BATCH_ROWS = 2048;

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
  const table = job.scratch.newTable("records");
  // DuckDB has no table without a column, and an empty array has none.
  if (stored.length === 0) stored.push({ type: "BOOLEAN", cell: () => null });
  await job.run(`CREATE TABLE ${table} (${stored.map(({ type }, at) => `c${at} ${type}`).join(", ")})`);
  await append(job, table, batchesOf(job, stored, rowCount));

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

function* batchesOf(job: Job, columns: Cells[], rows: number): Generator<Appended[][]> {
  for (let start = 0; start < rows; start += BATCH_ROWS) {
    const length = Math.min(BATCH_ROWS, rows - start);
    yield columns.map(({ cell }) => {
      const cells = new Array<Appended>(length);
      for (let row = 0; row < length; row++) cells[row] = cell(start + row);
      return cells;
    });
    job.advance((start + length) / rows, start + length);
  }
}
