import { z } from "zod";
import type { Scalar, TypedColumn } from "./scalar.ts";
import { selectionSchema } from "./selection.ts";
import { setupSchema } from "./setup.ts";

/** Some of the rows that a setup reads. */
export const rowsRequestSchema = z.object({
  /** A report's own setup; or, to browse the source, a setup with no sample. */
  setup: setupSchema,
  /** The report's `source.fingerprint`. Rows are refused when the source no longer has it. */
  fingerprint: z.string(),
  selection: selectionSchema,
  sort: z.object({ column: z.string(), descending: z.boolean() }).optional(),
  /** Without it, a request that must read the source fails with `needs-read`, whose message says the cost. */
  allowRead: z.boolean().optional(),
});
export type RowsRequest = z.infer<typeof rowsRequestSchema>;

export const rowFormatSchema = z.enum(["csv", "jsonl", "parquet", "arrow"]);
export type RowFormat = z.infer<typeof rowFormatSchema>;

export interface RowsView {
  id: number;
  total: number;
  columns: TypedColumn[];
  /** The rows that the setup's filters left out because they could not compare them, if there are any. */
  uncompared?: { rows: number; columns: string[] };
}

/** Where a row stands, as the owner of its file knows it. Every number counts from 1. */
export type Place =
  /** The line of a text file on which the record starts. */
  | { file: string; line: number }
  /** A sheet's own row number, and the letters of a column where one was asked for. */
  | { file: string; sheet: string; row: number; column?: string }
  /** The row's number within a file that has no lines, or whose lines are not at hand. */
  | { file: string; record: number };

export interface Row {
  /** Its number among the source's rows, from 1. */
  number: number;
  /** Set when the page was asked for with places. */
  place?: Place;
  cells: Scalar[];
  /** Positions in `cells` of those at fault. */
  marked: number[];
  /** For a malformed row, where it stands and how it was written. */
  written?: { line: number; text: string };
}

export interface RowsExported {
  rows: number;
  /** CSV cells that were given a leading apostrophe, so that a spreadsheet does not run them. */
  guardedCells: number;
}

export interface KeptRows {
  rows: number;
  bytes: number;
  /** Of the remote objects that the dataset has in the local copy. */
  localCopyBytes?: number;
}
