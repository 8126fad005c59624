import { createReadStream } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { AssayError } from "../../../../src-shared/assay-error.ts";
import type { Job } from "../../db/job.ts";
import { joinConditions, quoteText } from "../../db/quote.ts";
import { ROW_NUMBER } from "../../sql/stored-column.ts";
import { placesOf, type Table } from "../../table/table.ts";
import { fromRows, isEdited, ROW, sourceText, type CleanColumn } from "../cells.ts";
import type { Cleaning } from "../run-recipe.ts";

export const UNTOUCHED = 0;
/** Each part builds the recipe's joins again, so there are few. */
const [MOST_PARTS, FEWEST_IN_PART] = [8, 50_000];

/**
 * The line or the sheet's row, then for each edited column its new text, null for missing, or UNTOUCHED.
 * A row that is left out has only its line.
 */
export type Patch = [line: number, ...cells: (string | null | typeof UNTOUCHED)[]];

export function editedColumns({ cells }: Cleaning): CleanColumn[] {
  return cells.columns.filter(isEdited);
}

/** Hands over the rows that differ from the source's, in order. They come through files of JSON, which is several times as fast as fetching them. */
export async function streamPatches(
  job: Job,
  cleaning: Cleaning,
  take: (patches: Patch[]) => void | Promise<void>,
): Promise<void> {
  const { table } = cleaning;
  const query = patchesQuery(cleaning);
  if (query === "") return;
  const parts = table.inMemory ? Math.min(MOST_PARTS, Math.ceil(table.count / FEWEST_IN_PART)) : 1;
  const size = Math.ceil(table.count / parts);
  const name = join(job.database.scratchFolder, job.database.newName("patches"));
  const pathOf = (part: number): string => `${name}-${part}`;
  const store = (part: number): Promise<number> =>
    job.run(`COPY (
      SELECT patch FROM (${query}) WHERE ${ROW_NUMBER} BETWEEN ${part * size + 1} AND ${(part + 1) * size} ORDER BY ${ROW_NUMBER}
    ) TO ${quoteText(pathOf(part))} (FORMAT csv, HEADER false, QUOTE '', ESCAPE '', COMPRESSION none, USE_TMP_FILE false)`);
  async function handOver(part: number): Promise<void> {
    let rest = "";
    for await (const piece of createReadStream(pathOf(part), "utf8") as AsyncIterable<string>) {
      const end = piece.lastIndexOf("\n");
      if (end < 0) {
        rest += piece;
        continue;
      }
      const patches = JSON.parse(`[${rest}${piece.slice(0, end).replaceAll("\n", ",")}]`) as Patch[];
      rest = piece.slice(end + 1);
      await take(await byLine(job, table, patches));
    }
  }
  try {
    // The database makes each part while this thread uses the one before.
    for (let part = 0; part <= parts; part++) {
      const both = await Promise.allSettled([part < parts && store(part), part > 0 && handOver(part - 1)]);
      for (const each of both) if (each.status === "rejected") throw each.reason;
    }
  } finally {
    for (let part = 0; part < parts; part++) await rm(pathOf(part), { force: true });
  }
}

/** A query of ROW_NUMBER and `patch`. Empty when no row can differ. */
function patchesQuery(cleaning: Cleaning): string {
  const { cells } = cleaning;
  const columns = editedColumns(cleaning);
  const queries = cells.removed.map(
    (removed) => `SELECT ${ROW_NUMBER}, '[' || ${ROW_NUMBER} || ']' AS patch FROM ${removed}`,
  );
  if (columns.length > 0) {
    const texts = columns.map(
      ({ sql, source }, at) => `${sql} AS new${at}, ${sourceText(source)} AS old${at}`,
    );
    const differs = columns.map((_, at) => `new${at} IS DISTINCT FROM old${at}`);
    const parts = differs.map(
      (isChanged, at) =>
        `CASE WHEN ${isChanged} THEN coalesce(to_json(new${at})::VARCHAR, 'null') ELSE '${UNTOUCHED}' END`,
    );
    queries.push(`SELECT ${ROW_NUMBER}, '[' || concat_ws(',', ${ROW_NUMBER}, ${parts.join(", ")}) || ']' AS patch
      FROM (SELECT ${ROW}, ${texts.join(", ")} ${fromRows(cells, columns)}) WHERE ${joinConditions(differs, "OR")}`);
  }
  return queries.join(" UNION ALL ");
}

/** Puts each row's line in the place of its number. */
async function byLine(job: Job, table: Table, patches: Patch[]): Promise<Patch[]> {
  const numbers = patches.map((patch) => patch[0]);
  const [first = 0, last = 0] = [numbers[0], numbers.at(-1)];
  const [top = 0, bottom = 0] = await linesOf(job, table, [first, last]);
  // Mostly the rows between stand one to a line, and need no looking up.
  const lines = bottom - top === last - first ? null : await linesOf(job, table, numbers);
  patches.forEach((patch, at) => (patch[0] = lines?.[at] ?? patch[0] + top - first));
  return patches;
}

async function linesOf(job: Job, table: Table, numbers: number[]): Promise<number[]> {
  return (await placesOf(job, table, numbers)).map((place) => {
    if ("record" in place)
      throw new AssayError(
        "bad-source",
        `The lines of ${place.file} are not at hand. Download it, and clean that file.`,
      );
    return "line" in place ? place.line : place.row;
  });
}
