import type { Row } from "../../src-shared/schema/rows.ts";
import type { TypedColumn } from "../../src-shared/schema/scalar.ts";
import { formatCount } from "../../src-shared/wording/numbers.ts";
import { formatValue } from "../../src-shared/wording/values.ts";

// Estimates from character counts, since measuring 1,000 columns in the page would stall it.
const DIGIT = 8.5;
const LETTER = 7.4;
const HEADER_LETTER = 8;
const PADDING = 24;
/** The padding, the badge, the arrow of a sort and the filter button. */
const HEADER_EXTRAS = 88;
const WIDEST_HEADER = 260;
const WIDEST_TEXT = 380;

export const NARROWEST = 64;

/** A width for each column that fits its name and these rows. A number is never cut short. */
export function fittingWidths(columns: readonly TypedColumn[], rows: readonly Row[]): number[] {
  return columns.map((column, index) => {
    const longest = Math.max(0, ...rows.map((row) => formatValue(row.cells[index] ?? null, column).length));
    const isFigure = column.category === "number" || column.category === "time";
    const cells = isFigure
      ? longest * DIGIT + PADDING
      : Math.min(longest * LETTER + PADDING + 8, WIDEST_TEXT);
    return Math.ceil(
      Math.max(cells, Math.min(column.name.length * HEADER_LETTER + HEADER_EXTRAS, WIDEST_HEADER)),
    );
  });
}

export function rowNumberWidth(largest: number): number {
  return Math.max(60, Math.ceil(formatCount(largest).length * DIGIT) + PADDING);
}
