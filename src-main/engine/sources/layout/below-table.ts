import { compareKinds, kindOf, namesColumns, type Cells } from "./cell-kinds.ts";
import type { Job } from "../../db/job.ts";
import type { FileRows } from "../format.ts";
import { rowsBetween, type NumberedRow } from "./row-texts.ts";
import { hasLabelOfTotal } from "./totals.ts";

/** By the number of a row, how many empty or comment lines stand right above it. */
export type EmptyLines = Map<number, number>;

/** With more, empty lines are the file's spacing, and set nothing apart. */
export const MOST_GAPS = 20;
const MOST_NOTES = 30;
const ROWS_COMPARED = 20;

const NOTE =
  /^\s*([*†‡©]|(sources?|notes?|quelle|fuente|hinweis|remarks?)\s*:|(data )?(generated|exported|printed|extracted|downloaded|created|last updated|copyright)\b.*\s|[-=*<\s]*(eof|end of [\w ]+)[-=*>.\s]*$|[-_=]{3,}\s*(end\b.*)?$|\(?\d[\d,.]* (rows?|records?|row\(s\))( \w+)*\.?\)?\s*$)/i;
const COUNT_LABEL = /\b(rows?|records?|count|trailer|trl|eof)\b/i;

function filled(cells: Cells): string[] {
  return cells.filter((cell) => cell.trim() !== "");
}

/** One cell, or prose that its commas split. */
function isProse(cells: Cells): boolean {
  const [first = "", ...others] = cells;
  return kindOf(first) === "text" && filled(others).every((cell) => cell.startsWith(" "));
}

function statesCount(cells: Cells, rows: number): boolean {
  const [label = "", count = "", ...others] = filled(cells);
  const isCount = [0, 1, 2].some((more) => /^\s*\d+\s*$/.test(count) && Number(count) === rows + more);
  return others.length === 0 && isCount && COUNT_LABEL.test(label);
}

/** Whether a file that ends in this row needs a closer look at its end. */
export function mayBeBelowTable(last: Cells): boolean {
  return (
    isProse(last) ||
    hasLabelOfTotal(last) ||
    (filled(last).length === 2 && COUNT_LABEL.test(filled(last)[0] ?? ""))
  );
}

/** The first row of the last `lines` lines, empty ones counted. */
export function startOfLines(lines: number, rowCount: number, gaps: EmptyLines): number {
  let start = rowCount + 1;
  for (let left = lines - (gaps.get(start) ?? 0); left > 0 && start > 1;)
    left -= 1 + (gaps.get(--start) ?? 0);
  return start;
}

/** The first row of the notes, end markers and row counts that end at `last`; the row after it when there are none. */
export async function startOfNotes(
  job: Job,
  rows: FileRows,
  first: number,
  last: NumberedRow,
  gaps: EmptyLines,
): Promise<number> {
  if (!mayBeBelowTable(last.cells)) return last.number + 1;
  const tail = await rowsBetween(
    job,
    rows,
    Math.max(first, last.number - MOST_NOTES - ROWS_COMPARED),
    last.number,
  );
  const isCount = ({ cells, number }: NumberedRow): boolean => statesCount(cells, number - first);
  const data = tail.slice(0, tail.findLastIndex((row) => !isProse(row.cells) && !isCount(row)) + 1);
  if (data.length === 0) return last.number + 1;
  const note = tail.slice(data.length).find((row) => {
    const [cell = ""] = row.cells;
    if (isCount(row) || NOTE.test(cell)) return true;
    // A line that was cut short, or a row with only its first value, is like the first column.
    const isTyped =
      compareKinds(
        [cell],
        data.map(({ cells }) => cells),
      )[0]?.under !== "text";
    const isSetApart = gaps.size <= MOST_GAPS && gaps.has(row.number);
    const words = row.cells.join(" ").match(/\p{L}{2,}/gu)?.length ?? 0;
    if (/^end$/i.test(cell.trim())) return isTyped || isSetApart;
    return kindOf(cell) === "text" && words >= (isTyped ? (isSetApart ? 1 : 2) : isSetApart ? 3 : Infinity);
  });
  return note?.number ?? last.number + 1;
}

/** The count in a line such as `(4 rows affected)`; null for any other line. */
export function rowsStated(cells: Cells): number | null {
  const [, count] = /^\s*\(?(\d[\d,.]*) (?:rows?|records?|row\(s\))/i.exec(cells.join(",")) ?? [];
  return count === undefined ? null : Number(count.replace(/\D/g, ""));
}

/** The first row of a table that starts under this one, after an empty line. */
export async function startOfSecondTable(
  job: Job,
  rows: FileRows,
  first: number,
  names: Cells,
  gaps: EmptyLines,
): Promise<number | null> {
  for (const start of gaps.size <= MOST_GAPS ? gaps.keys() : []) {
    if (start <= first || start >= rows.rowCount) continue;
    const near = await rowsBetween(job, rows, Math.max(first, start - ROWS_COMPARED), start + ROWS_COMPARED);
    const above = near.filter(({ number }) => number < start).map(({ cells }) => cells);
    const after = near.slice(above.length).map(({ cells }) => cells);
    const titles = after.findIndex((cells) => !isProse(cells));
    const [header = [], ...below] = titles < 0 ? [] : after.slice(titles);
    if (
      filled(header).length < 2 ||
      !namesColumns(header, below) ||
      filled(header).join() === filled(names).join()
    )
      continue;
    const kinds = compareKinds(header, above);
    const overTyped = new Set(
      header.filter((_, at) => kinds[at]?.own === "text" && kinds[at].under !== "text"),
    );
    const widthOf = (table: Cells[]): number => Math.max(...table.map((cells) => filled(cells).length));
    const differs =
      widthOf([header, ...below]) !== widthOf(above) ||
      compareKinds(below[0] ?? [], above).some(({ own, under }) => own !== "empty" && own !== under);
    // One row with a word among numbers is a fault in the data, and no new table.
    if (titles > 0 || differs || (overTyped.size > 1 && header.some((cell) => names.includes(cell))))
      return start;
  }
  return null;
}
