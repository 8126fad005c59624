import type { ReadOptions } from "../../../../src-shared/schema/read-options.ts";
import { findHeader, type Header } from "../layout/find-header.ts";
import type { SheetRow } from "./book.ts";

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
    { headerLines: options.headerLines, skipLines: options.skipLines === undefined ? undefined : 0 },
  );
  return { ...header, skipLines: (lines[header.skipLines]?.number ?? 1) - 1, firstColumn };
}

/** The letters of the column at a position from 0. */
export function columnLetters(position: number): string {
  const letter = String.fromCharCode(65 + (position % 26));
  return position < 26 ? letter : columnLetters(Math.floor(position / 26) - 1) + letter;
}
