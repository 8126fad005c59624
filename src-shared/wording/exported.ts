import type { CellsExported } from "../schema/cells.ts";
import { counted } from "./numbers.ts";

export function guardedText(cells: number): string {
  return `Guarded ${counted(cells, "cell")} with a leading apostrophe, so that no spreadsheet runs a formula.`;
}

/** "12 cells in 9 rows". */
export function cellsInRows({ cells, rows }: Omit<CellsExported, "notes">): string {
  return cells === 0 ? "no cells" : `${counted(cells, "cell")} in ${counted(rows, "row")}`;
}
