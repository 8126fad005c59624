import type { Job } from "../../db/job.ts";
import { quoteName, quoteText } from "../../db/quote.ts";
import { placeTable } from "../../rows/export/place-table.ts";
import { FILE_INDEX, ROW_NUMBER } from "../../sql/stored-column.ts";
import { placesOf } from "../../table/table.ts";
import { numbering } from "../cleaned-source.ts";
import type { Cleaning } from "../run-recipe.ts";
import { writeWhole } from "./write-whole.ts";

/** Rows that are not in the copy. `step` counts from 1, and is null for malformed rows. */
export interface Removal {
  table: string;
  step: number | null;
  as: "duplicate" | "rejected";
  /** SQL for why. It may read `gone`, a row of the table. */
  reason: string;
}

async function placesFor(job: Job, { table }: Cleaning, rows: string): Promise<string> {
  const stored = `(SELECT DISTINCT ${ROW_NUMBER}, 0 AS ${FILE_INDEX} FROM ${rows} WHERE ${ROW_NUMBER} IS NOT NULL)`;
  return placeTable(job, { stored, columns: [] }, { selection: { type: "all" } }, (asking, numbers) =>
    placesOf(asking, table, numbers),
  );
}

async function write(job: Job, what: string, query: string, path: string): Promise<void> {
  const columns = await job.describe(`(${query})`);
  await writeWhole(job, what, { query, columns }, path);
}

/** A line for each cell that a step changed or had to leave, each row left out, and each column dropped or renamed. */
export async function writeLog(
  job: Job,
  cleaning: Cleaning,
  removals: Removal[],
  path: string,
): Promise<void> {
  const { table, steps, cells } = cleaning;
  const lettersOf = async (column: string): Promise<string> => {
    const [place] = table.count > 0 ? await placesOf(job, table, [1], { column }) : [];
    return quoteText((place && "sheet" in place && place.column) || "");
  };
  const line = (...parts: (string | number)[]): string => `SELECT ${parts.join(", ")}`;
  const lines = [
    `SELECT NULL::BIGINT AS ${ROW_NUMBER}, '' AS name, '' AS letters, '' AS old, '' AS new, 0 AS step, '' AS outcome WHERE false`,
  ];
  for (const [at, { edits, reshaped = [] }] of steps.entries()) {
    for (const { column, cells: edited, counts } of edits) {
      if (counts.changed + counts.unconverted + counts.unseen === 0) continue;
      const { name } = column.source;
      lines.push(
        `${line(ROW_NUMBER, quoteText(name), await lettersOf(name), "value", "after", at + 1, "outcome")} FROM ${edited}`,
      );
    }
    for (const { column, to } of reshaped) {
      const [now, outcome] = to === null ? ["NULL", "'dropped'"] : [quoteText(to), "'renamed'"];
      lines.push(
        line("NULL", quoteText(column.source.name), "''", quoteText(column.name), now, at + 1, outcome),
      );
    }
  }
  const whole = `to_json([${table.columns.map(({ name }) => `source.${quoteName(name)}::VARCHAR`).join(", ")}])::VARCHAR`;
  for (const { table: gone, step, as } of removals)
    lines.push(`${line(ROW_NUMBER, "NULL", "''", whole, "NULL", step ?? "NULL", quoteText(as))}
      FROM ${table.stored} source SEMI JOIN ${gone} USING (${ROW_NUMBER})`);
  const { table: log } = await job.store("log", lines.join("\nUNION ALL "));
  // The place of a sheet's whole row, Sales!11:11, becomes that of a cell.
  const place = `CASE WHEN letters = '' THEN place ELSE regexp_replace(place, '[0-9]+:([0-9]+)$', letters || '\\1') END`;
  await write(
    job,
    "log",
    `SELECT ${ROW_NUMBER} AS "row", file, ${place} AS place, name AS "column", old, new, step, outcome, number AS copy_row
     FROM ${log} LEFT JOIN ${await placesFor(job, cleaning, log)} USING (${ROW_NUMBER})
     LEFT JOIN ${numbering(cells)} USING (${ROW_NUMBER}) ORDER BY ${ROW_NUMBER} NULLS FIRST, step, name`,
    path,
  );
}

/** The rejected rows as the source has them, each with its place and the reason. */
export async function writeRejects(
  job: Job,
  cleaning: Cleaning,
  removals: Removal[],
  path: string,
): Promise<void> {
  const { table } = cleaning;
  const parts = removals
    .filter(({ as }) => as === "rejected")
    .map(
      ({ table: gone, step, reason }) =>
        `SELECT ${ROW_NUMBER}, ${reason}, ${step === null ? "gone.text" : "NULL"} FROM ${gone} gone`,
    );
  const none = `SELECT 0::BIGINT AS ${ROW_NUMBER}, '' AS reason, '' AS text WHERE false`;
  const { table: rejects } = await job.store("rejects", [none, ...parts].join(" UNION ALL "));
  const own = table.columns.map(({ name }) => `source.${quoteName(name)}`);
  await write(
    job,
    "rejects",
    `SELECT ${own.join(", ")}, ${ROW_NUMBER}, places.file AS "#file", places.place AS "#place", rejects.reason AS "#reason", rejects.text AS "#text"
     FROM ${table.stored} source JOIN ${rejects} rejects USING (${ROW_NUMBER})
     JOIN ${await placesFor(job, cleaning, rejects)} places USING (${ROW_NUMBER}) ORDER BY ${ROW_NUMBER}`,
    path,
  );
}
