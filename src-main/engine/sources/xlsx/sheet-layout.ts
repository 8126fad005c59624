import type { ReadOptions } from "../../../../src-shared/schema/read-options.ts";
import { findHeader, type Header } from "../layout/find-header.ts";
import type { SheetRow } from "./book.ts";

const MOST_COVER_ROWS = 40;
const COVER_NAME =
  /^(cover([ _]?(sheet|page))?|title([ _]?page)?|read[ _]?me|about|(table of )?contents|instructions|deckblatt|inhalt)$/i;

/** Where a sheet's table is. `skipLines` counts the sheet's rows, empty ones too. */
export interface SheetLayout extends Header {
  /** The columns to the left of this one are empty in the first rows. `names` starts here. */
  firstColumn: number;
}

export function findSheetLayout(head: SheetRow[], options: ReadOptions): SheetLayout {
  const rows = head.filter(({ number }) => number > (options.skipLines ?? 0));
  const firstColumn = Math.min(...rows.map(({ cells }) => cells.findIndex((cell) => cell !== undefined)));
  const width = Math.max(...rows.map(({ cells }) => cells.length)) - firstColumn;
  // A run of empty rows counts as one, so that a table far down the sheet is still found.
  const lines: { number: number; texts: string[] }[] = [];
  for (const { number, cells } of rows) {
    const previous = lines.at(-1)?.number ?? number - 1;
    if (number > previous + 1) lines.push({ number: previous + 1, texts: [] });
    lines.push({
      number,
      texts: Array.from({ length: width }, (_, at) => cells[firstColumn + at]?.text ?? ""),
    });
  }
  const header = findHeader(
    lines.map(({ texts }) => texts),
    { ...options, skipLines: options.skipLines === undefined ? undefined : 0 },
  );
  return { ...header, skipLines: (lines[header.skipLines]?.number ?? 1) - 1, firstColumn };
}

/** The sheets that hold anything, each with its first rows. A cover waits behind the other visible ones. */
export async function* coversLast<Sheet extends { name: string; hidden: boolean }>(
  sheets: Sheet[],
  firstRows: (sheet: Sheet) => Promise<SheetRow[]>,
): AsyncGenerator<{ sheet: Sheet; rows: SheetRow[] }> {
  const covers: { sheet: Sheet; rows: SheetRow[] }[] = [];
  for (const sheet of sheets) {
    if (sheet.hidden) yield* covers.splice(0);
    const rows = await firstRows(sheet);
    if (rows.length === 0) continue;
    if (isCover(sheet.name, rows)) covers.push({ sheet, rows });
    else yield { sheet, rows };
  }
  yield* covers;
}

/** A title page: a few lines of words, or of labels with their values, and no table. */
function isCover(name: string, rows: SheetRow[]): boolean {
  const lines = rows.map(({ cells }) => cells.flatMap((cell) => cell?.text ?? []));
  if (lines.length > MOST_COVER_ROWS || lines.some((texts) => texts.length > 2)) return false;
  const isProse = ([first = "", second]: string[]): boolean =>
    second === undefined ? /\S \S/.test(first.trim()) : first.trim().endsWith(":");
  const pairs = lines.filter((texts) => texts.length === 2 && !isProse(texts));
  return (
    COVER_NAME.test(name) ||
    (pairs.length < 2 && lines.filter(isProse).length * 2 > lines.length && !isList(lines))
  );
}

/** One word over lines of one cell is a column's name, as `Customer` is over `Ann Lee`. */
function isList(lines: string[][]): boolean {
  return (
    lines.length > 2 && lines.every((texts) => texts.length === 1) && !lines[0]?.[0]?.trim().includes(" ")
  );
}

/** The letters of the column at a position from 0. */
export function columnLetters(position: number): string {
  const letter = String.fromCharCode(65 + (position % 26));
  return position < 26 ? letter : columnLetters(Math.floor(position / 26) - 1) + letter;
}
