import type { Job } from "../../db/job.ts";
import { quoteName } from "../../db/quote.ts";
import { ROW_NUMBER } from "../../sql/stored-column.ts";
import type { FileRows } from "../format.ts";

const WORD_FOR_TOTAL =
  /^(grand |overall )?(totals?|sum|summe|gesamt|gesamtsumme|insgesamt|totale|totaal|totalt|total général|somme|suma|summa|soma|razem|итого|всего|合计|合計|总计)\s*:?$/i;

export function hasWordForTotal(cells: (string | null)[]): boolean {
  return cells.some((cell) => WORD_FOR_TOTAL.test(cell?.trim() ?? ""));
}

/** Sets the last row aside when a cell of it is a word for total and a number in it is its column's sum. */
export async function setAsideTotals(job: Job, rows: FileRows): Promise<FileRows> {
  if (!rows.complete || rows.rowCount < 2) return rows;
  const names = rows.columns.map((column) => `${quoteName(column.name)}::VARCHAR`);
  const lastRow = `FROM ${rows.relation} WHERE ${ROW_NUMBER} = ${rows.rowCount}`;
  const cells = Object.values(
    await job.one<Record<string, string | null>>(
      `SELECT ${names.map((name, index) => `${name} AS c${index}`).join(", ")} ${lastRow}`,
    ),
  );
  if (!hasWordForTotal(cells)) return rows;

  const others = `(FROM ${rows.relation} WHERE ${ROW_NUMBER} < ${rows.rowCount})`;
  const tests = names.flatMap((name, index) =>
    [".", ","].flatMap((mark) => sumTest(name, cells[index], mark)),
  );
  if (tests.length === 0) return rows;
  const { isSum } = await job.one<{ isSum: boolean | null }>(
    `SELECT list_bool_or([${tests.join(", ")}]) AS "isSum" FROM ${others}`,
  );
  if (!isSum) return rows;

  const { table: totals } = await job.store("totals", lastRow);
  return {
    ...rows,
    relation: others,
    rowCount: rows.rowCount - 1,
    malformed: rows.malformed && (await withoutRow(job, rows.malformed, rows.rowCount)),
    totals,
  };
}

/** An aggregate that is true when the column sums to `cell`, to as many decimals as the cell shows. */
function sumTest(column: string, cell: string | null | undefined, decimalMark: string): string[] {
  if (!cell || !/^\D{0,4}\d[\d.,'\s]*\D{0,4}$/.test(cell)) return [];
  const ornament = `[^0-9${decimalMark}-]`;
  const digits = cell.replace(new RegExp(ornament, "g"), "").replace(",", ".");
  if (!Number.isFinite(Number(digits))) return [];
  const tolerance = 0.5 * 10 ** -(digits.split(".")[1]?.length ?? 0) + Math.abs(Number(digits)) * 1e-12;
  const value = `TRY_CAST(replace(regexp_replace(${column}, '${ornament}', '', 'g'), ',', '.') AS DOUBLE)`;
  return [`abs(fsum(${value}) - (${Number(digits)})::DOUBLE) < ${tolerance}`];
}

async function withoutRow(job: Job, malformed: string, row: number): Promise<string | null> {
  await job.run(`DELETE FROM ${malformed} WHERE ${ROW_NUMBER} = ${row}`);
  const left = await job.all(`SELECT 1 FROM ${malformed} LIMIT 1`);
  return left.length > 0 ? malformed : null;
}
