interface KindDescription {
  title: string;
  severity: "problem" | "note";
  /** Whether its sentences can quote a cell. A report without values then drops them. */
  quotes: boolean;
}

/** Every kind of finding, in the order that a report lists them. */
export const FINDING_KINDS = {
  "unread-files": { title: "Files not read", severity: "problem", quotes: false },
  "malformed-rows": { title: "Malformed rows", severity: "problem", quotes: false },
  "duplicate-rows": { title: "Duplicate rows", severity: "problem", quotes: false },
  "repeated-key": { title: "Repeated key", severity: "problem", quotes: false },
  "incomplete-key": { title: "Incomplete key", severity: "problem", quotes: false },
  "required-missing": { title: "Required but missing", severity: "problem", quotes: false },
  "not-allowed": { title: "Not allowed", severity: "problem", quotes: false },
  "out-of-range": { title: "Out of range", severity: "problem", quotes: true },
  "unparsed-numbers": { title: "Unparsed numbers", severity: "problem", quotes: false },
  "repeated-names": { title: "Repeated names", severity: "problem", quotes: false },
  "missing-in-files": { title: "Missing in some files", severity: "problem", quotes: false },
  "type-mismatch": { title: "Type mismatch", severity: "problem", quotes: true },
  "always-missing": { title: "Always missing", severity: "problem", quotes: false },
  "non-finite": { title: "NaN or infinity", severity: "problem", quotes: false },
  "empty-text": { title: "Empty text", severity: "problem", quotes: false },
  "blank-text": { title: "Blank text", severity: "problem", quotes: false },
  "mixed-spellings": { title: "Mixed spellings", severity: "problem", quotes: false },
  "garbled-text": { title: "Garbled text", severity: "problem", quotes: false },
  "error-cells": { title: "Spreadsheet errors", severity: "problem", quotes: false },
  "unparsed-times": { title: "Unparsed times", severity: "problem", quotes: false },
  "unclear-layout": { title: "Unclear layout", severity: "note", quotes: false },
  "mostly-missing": { title: "Mostly missing", severity: "note", quotes: false },
  "missing-values": { title: "Missing values", severity: "note", quotes: false },
  "missing-together": { title: "Missing together", severity: "note", quotes: false },
  "placeholder-values": { title: "Placeholder values", severity: "note", quotes: false },
  "numbers-as-text": { title: "Numbers as text", severity: "note", quotes: false },
  "dates-as-text": { title: "Dates as text", severity: "note", quotes: false },
  "codes-as-text": { title: "Codes as text", severity: "note", quotes: false },
  "merged-numbers": { title: "Texts read as one number", severity: "note", quotes: false },
  "guessed-numbers": { title: "Numbers or lists", severity: "note", quotes: false },
  "guessed-century": { title: "Guessed century", severity: "note", quotes: false },
  "nearly-unique": { title: "Nearly unique", severity: "note", quotes: false },
  "single-value": { title: "Single value", severity: "note", quotes: false },
  "far-outliers": { title: "Far outliers", severity: "note", quotes: false },
  "odd-shapes": { title: "Odd shapes", severity: "note", quotes: true },
  "totals-row": { title: "Totals row", severity: "note", quotes: false },
  "set-aside-lines": { title: "Lines set aside", severity: "note", quotes: false },
  "uncompared-rows": { title: "Not compared", severity: "note", quotes: false },
} as const satisfies Record<string, KindDescription>;

export type FindingKind = keyof typeof FINDING_KINDS;
