import { range } from "d3-array";
import type { Selection } from "../../../src-shared/schema/selection.ts";
import type { Job } from "../db/job.ts";
import { quoteName } from "../db/quote.ts";
import { readDoubles } from "../db/read-vectors.ts";
import { compileSelection } from "../sql/compile-selection.ts";
import { onLineSql } from "../sql/select-relations.ts";
import { ROW_NUMBER } from "../sql/stored-column.ts";
import { typedRelation, type TableColumn } from "../sql/typed-rows.ts";
import type { Glance } from "./counter.ts";
import type { LocalRows } from "./local-rows.ts";

/** Rows that belong together often stand together, and a sorted table has little variety in any one place. */
const STRETCHES = 4;

/** Every row, or a few stretches from all over the table. */
export function glanceAtRows(
  job: Job,
  rows: LocalRows,
  columns: readonly TableColumn[],
  most: number,
): Promise<Glance> {
  const length = Math.floor(most / STRETCHES);
  const starts = range(STRETCHES).map((stretch) =>
    Math.floor((stretch * (rows.count - length)) / (STRETCHES - 1)),
  );
  const ranges = starts.map((start) => `${ROW_NUMBER} BETWEEN ${start + 1} AND ${start + length}`);
  const stretches = rows.unbroken
    ? `FROM ${rows.stored} WHERE ${ranges.join(" OR ")}`
    : starts.map((start) => `(FROM ${rows.stored} LIMIT ${length} OFFSET ${start})`).join(" UNION ALL ");
  const stored = rows.count <= most ? rows.stored : `(${stretches})`;
  return readGlance(job, columns, `FROM ${typedRelation({ stored, columns })}`, most);
}

/** The first rows of a selection, which may name only these columns. */
export function glanceAtSelected(
  job: Job,
  { stored }: LocalRows,
  columns: readonly TableColumn[],
  most: number,
  selection: Selection,
): Promise<Glance> {
  const table = { stored, columns };
  const { condition, order } = compileSelection(selection, table);
  const selected = `WITH data AS NOT MATERIALIZED ${typedRelation(table)}
    FROM data WHERE ${condition} ORDER BY ${[...order, ROW_NUMBER].join(", ")} LIMIT ${most}`;
  return readGlance(job, columns, `FROM (${selected})`, most);
}

async function readGlance(
  job: Job,
  columns: readonly TableColumn[],
  from: string,
  most: number,
): Promise<Glance> {
  const cells = columns.map((column) => {
    const name = quoteName(column.name);
    const number =
      onLineSql(column, name) ?? `CASE WHEN ${name} IS NOT NULL THEN (hash(${name}) >> 11)::DOUBLE END`;
    return `coalesce(${number}, 'NaN'::DOUBLE)`;
  });
  const [numbers = new Float64Array(), ...read] = await readDoubles(
    job,
    `SELECT ${ROW_NUMBER}::DOUBLE, ${cells.join(", ")} ${from}`,
    most,
  );
  return { numbers, cells: new Map(columns.map(({ name }, at) => [name, read[at] ?? numbers])) };
}
