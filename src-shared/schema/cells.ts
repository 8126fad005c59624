import { z } from "zod";
import { severitySchema } from "./finding.ts";
import { selectionSchema } from "./selection.ts";
import { setupSchema } from "./setup.ts";

/** A finding or a failed check. */
const faultSchema = z.object({
  /** The finding's id, or the check's name. */
  finding: z.string(),
  title: z.string(),
  severity: severitySchema,
  summary: z.string(),
});

/** One that blames the cells which its selection marks. One that marks none blames its rows as a whole. */
const causeSchema = faultSchema.extend({
  /** The kind of finding, or the type of check. */
  kind: z.string(),
  /** What is wrong with any one of its cells, in a sentence. */
  problem: z.string(),
  selection: selectionSchema,
  /** The columns in which it is accepted. */
  spared: z.array(z.string()).optional(),
});
export type Cause = z.infer<typeof causeSchema>;

/** The cells that are blamed among the rows of a report. */
export const blameSchema = z.object({
  setup: setupSchema,
  fingerprint: z.string(),
  /** Of several that blame one cell, the first with a suggestion is named, or else the first. */
  causes: z.array(causeSchema),
});
export type Blame = z.infer<typeof blameSchema>;

export const cellsRequestSchema = blameSchema.extend({
  /** What is wrong besides, and names no cell. */
  others: z.array(faultSchema),
  /** Which rows were examined, in words. */
  measuredOn: z.string(),
  /** Whether a sample, a scope or a filter kept some of the source from being examined. */
  isPartial: z.boolean(),
  allowRead: z.boolean().optional(),
});
export type CellsRequest = z.infer<typeof cellsRequestSchema>;

export interface BlamedCell {
  /** Its row's number among the source's rows, from 1. */
  row: number;
  file: string;
  /** The line of a text file, or the address in a sheet. */
  place: string;
  /** Null when a check blames the row as a whole. */
  column: string | null;
  /** As written; null when nothing is. */
  value: string | null;
  kind: string;
  finding: string;
  /** The likely right value; null where none is safe. */
  suggestion: string | null;
}

export interface CellsExported {
  cells: number;
  /** The rows that hold them. */
  rows: number;
  /** What the file or the list leaves out or changes, in sentences. */
  notes: string[];
}
