interface KindDescription {
  title: string;
  severity: "problem" | "note";
}

/** Every kind of finding, in the order that a report lists them. */
export const FINDING_KINDS = {
  "malformed-rows": { title: "Malformed rows", severity: "problem" },
  "duplicate-rows": { title: "Duplicate rows", severity: "problem" },
  "repeated-key": { title: "Repeated key", severity: "problem" },
  "incomplete-key": { title: "Incomplete key", severity: "problem" },
  "required-missing": { title: "Required but missing", severity: "problem" },
  "not-allowed": { title: "Not allowed", severity: "problem" },
  "out-of-range": { title: "Out of range", severity: "problem" },
  "unparsed-numbers": { title: "Unparsed numbers", severity: "problem" },
  "repeated-names": { title: "Repeated names", severity: "problem" },
  "missing-in-files": { title: "Missing in some files", severity: "problem" },
  "type-mismatch": { title: "Type mismatch", severity: "problem" },
  "always-missing": { title: "Always missing", severity: "problem" },
  "non-finite": { title: "NaN or infinity", severity: "problem" },
  "empty-text": { title: "Empty text", severity: "problem" },
  "blank-text": { title: "Blank text", severity: "problem" },
  "mixed-spellings": { title: "Mixed spellings", severity: "problem" },
  "garbled-text": { title: "Garbled text", severity: "problem" },
  "unparsed-times": { title: "Unparsed times", severity: "problem" },
  "mostly-missing": { title: "Mostly missing", severity: "note" },
  "missing-values": { title: "Missing values", severity: "note" },
  "missing-together": { title: "Missing together", severity: "note" },
  "placeholder-values": { title: "Placeholder values", severity: "note" },
  "numbers-as-text": { title: "Numbers as text", severity: "note" },
  "dates-as-text": { title: "Dates as text", severity: "note" },
  "codes-as-text": { title: "Codes as text", severity: "note" },
  "nearly-unique": { title: "Nearly unique", severity: "note" },
  "single-value": { title: "Single value", severity: "note" },
  "far-outliers": { title: "Far outliers", severity: "note" },
  "odd-shapes": { title: "Odd shapes", severity: "note" },
  "totals-row": { title: "Totals row", severity: "note" },
} as const satisfies Record<string, KindDescription>;

export type FindingKind = keyof typeof FINDING_KINDS;
