import type { KeyboardEvent } from "react";
import type { Row } from "../../src-shared/schema/rows.ts";
import type { TypedColumn } from "../../src-shared/schema/scalar.ts";
import { formatValue } from "../../src-shared/wording/values.ts";

/** As a row, the header; as a column, the row numbers. */
export const MARGIN = -1;

export interface Cursor {
  row: number;
  column: number;
}

interface Extent {
  rows: number;
  columns: number;
  rowsInView: number;
}

/** Where a key takes the cursor, or null when it is not a key that moves. */
export function movedCursor(event: KeyboardEvent, { row, column }: Cursor, extent: Extent): Cursor | null {
  const far = event.ctrlKey || event.metaKey;
  const step = far ? Infinity : 1;
  const moves: Record<string, Cursor> = {
    ArrowUp: { row: far ? 0 : row - 1, column },
    ArrowDown: { row: row + step, column },
    ArrowLeft: { row, column: column - step },
    ArrowRight: { row, column: column + step },
    PageUp: { row: Math.max(0, row - extent.rowsInView), column },
    PageDown: { row: row + extent.rowsInView, column },
    Home: far ? { row: 0, column } : { row, column: 0 },
    End: far ? { row: Infinity, column } : { row, column: Infinity },
  };
  const next = moves[event.key];
  if (!next || event.altKey) return null;
  return {
    row: Math.max(MARGIN, Math.min(next.row, extent.rows - 1)),
    column: Math.max(MARGIN, Math.min(next.column, extent.columns - 1)),
  };
}

/** What copying gives: the cell exactly, or from the row numbers the whole line, separated by tabs. */
export function copiedText(columns: readonly TypedColumn[], row: Row | undefined, position: number): string {
  const texts = columns.map((column, index) => {
    if (!row) return column.name;
    const value = row.cells[index] ?? null;
    return value === null ? "" : formatValue(value, column);
  });
  if (position !== MARGIN) return texts[position] ?? "";
  return texts.map((text) => (/["\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text)).join("\t");
}
