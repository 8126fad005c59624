import { group } from "d3-array";
import type { BlamedCell } from "../../../../src-shared/schema/cells.ts";
import { placeText } from "../../../../src-shared/wording/place.ts";
import { append } from "../../db/append.ts";
import type { Job } from "../../db/job.ts";
import { quoteName, quoteText } from "../../db/quote.ts";
import { typedColumn } from "../../db/types.ts";
import { ROW_NUMBER } from "../../sql/stored-column.ts";
import type { TypedRows } from "../../sql/typed-rows.ts";
import { writtenSql } from "../as-written.ts";
import type { ExportedRows } from "../export/row-writer.ts";
import type { PlacesOf } from "../place-rows.ts";
import type { BlamedCells } from "./blamed-cells.ts";

const BATCH_CELLS = 100_000;
const FIELDS: (keyof BlamedCell)[] = [
  "row",
  "file",
  "place",
  "column",
  "value",
  "kind",
  "finding",
  "suggestion",
];

/** A table of the cells in their order, with every field of a BlamedCell, and `cause` and `detail`. */
export async function listCells(
  job: Job,
  rows: TypedRows,
  blamed: BlamedCells,
  placesOf: PlacesOf,
): Promise<string> {
  const places = await placeCells(job, blamed, placesOf);
  const used = await job.all<{ col: number }>(`SELECT DISTINCT col FROM ${blamed.table}`);
  const values = rows.columns.flatMap((column, at) =>
    used.some(({ col }) => col === at)
      ? [`WHEN ${at} THEN ${writtenSql(column, `source.${quoteName(column.name)}`)}`]
      : [],
  );
  const pick = (texts: string[], at: string): string =>
    `([${texts.map(quoteText).join(", ")}]::VARCHAR[])[${at} + 1]`;
  const ofCause = (field: "kind" | "finding"): string =>
    `${pick(
      blamed.causes.map((cause) => cause[field]),
      "cell.cause",
    )} AS ${field}`;
  const { table } = await job.store(
    "listed",
    `SELECT cell.${ROW_NUMBER} AS "row", placed.file, placed.place, ${pick(blamed.columns, "cell.col")} AS "column",
       ${values.length > 0 ? `CASE cell.col ${values.join(" ")} END` : "NULL::VARCHAR"} AS value,
       ${ofCause("kind")}, ${ofCause("finding")}, cell.suggestion, cell.cause, cell.detail
     FROM ${blamed.table} cell JOIN ${places} placed ON placed.id = cell.rowid
     JOIN ${rows.stored} source ON source.${ROW_NUMBER} = cell.${ROW_NUMBER}
     ORDER BY cell.rowid`,
  );
  await job.scratch.drop([places]);
  return table;
}

/** A table from `listCells`, as `assay cells` writes it. */
export function cellRows(listed: string): ExportedRows {
  return {
    query: `SELECT ${FIELDS.map(quoteName).join(", ")} FROM ${listed} ORDER BY rowid`,
    columns: FIELDS.map((name) => typedColumn(name, name === "row" ? "BIGINT" : "VARCHAR")),
  };
}

async function placeCells(
  job: Job,
  { table, count, columns }: BlamedCells,
  placesOf: PlacesOf,
): Promise<string> {
  const placed = job.scratch.newTable("places");
  await job.run(`CREATE TABLE ${placed} (id BIGINT, file VARCHAR, place VARCHAR)`);
  for (let start = 0; start < count; start += BATCH_CELLS) {
    const cells = await job.all<{ id: number; number: number; col: number }>(
      `SELECT rowid AS id, ${ROW_NUMBER} AS number, col FROM ${table} WHERE rowid >= ${start} AND rowid < ${start + BATCH_CELLS}`,
    );
    for (const [col, ofColumn] of group(cells, (cell) => cell.col)) {
      const places = await placesOf(
        job,
        ofColumn.map(({ number }) => number),
        columns[col],
      );
      const ids = ofColumn.map(({ id }) => BigInt(id));
      await append(job, placed, [[ids, places.map(({ file }) => file), places.map(placeText)]]);
    }
  }
  return placed;
}
