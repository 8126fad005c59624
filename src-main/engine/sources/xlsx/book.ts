import type { Reading } from "../../../../src-shared/schema/source.ts";
import type { Job } from "../../db/job.ts";
import type { Cell } from "./cell-values.ts";

/** How many of a sheet's rows are looked at to find its table. */
export const FIRST_ROWS = 200;

export interface SheetRow {
  /** As a spreadsheet numbers it, from 1. */
  number: number;
  /** From column A, with holes for empty cells. */
  cells: (Cell | undefined)[];
}

export interface SheetPiece {
  rows: SheetRow[];
  fraction: number;
  /** Formulas so far that were never calculated. */
  uncalculated: number;
}

export interface BookSheet {
  name: string;
  hidden: boolean;
  /** Lends out the rows that hold a value. With `verifyFirst`, damage is noticed though `work` stops early. */
  withRows<T>(
    job: Job,
    work: (pieces: AsyncIterable<SheetPiece>) => Promise<T>,
    verifyFirst?: boolean,
  ): Promise<T>;
}

/** A workbook of any kind, as sheets of cells. */
export interface Book {
  kind?: Reading["workbook"];
  sheets: BookSheet[];
}
