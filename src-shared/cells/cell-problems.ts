import { FINDING_KINDS, type FindingKind } from "../finding-kinds.ts";

export const IS_MISSING = "The value is missing.";

const PROBLEMS: Partial<Record<FindingKind, string>> = {
  "malformed-rows":
    "This row is not written as the file's layout requires. Look for a stray separator or quote, or a line cut short.",
  "repeated-key": "The key must be unique.",
  "incomplete-key": "This part of the key is missing.",
  "required-missing": "A value is required here.",
  "non-finite": "This is not a finite value.",
  "empty-text": "The text is empty.",
  "blank-text": "The text is only white space.",
  "mixed-spellings": "This value is usually written another way.",
  "garbled-text": "The text has control characters, or was decoded with the wrong encoding.",
  "error-cells": "This is a spreadsheet's error, and not a value.",
  "unparsed-times": "This cannot be read as a date or a time.",
  "run-together": "Two cells have run together.",
  "variant-spellings":
    "This differs from a commoner value only in accents, punctuation, spaces or word order.",
  "likely-typos": "This looks like a typo.",
  "invalid-values": "This is not a valid value of the kind that its column holds.",
  "broken-dependency": "This disagrees with other rows.",
  "broken-order": "The times are out of order.",
  "broken-sum": "This does not add up.",
  "conflicting-records": "Records of one key differ.",
  "placeholder-values": "This looks like a stand-in for an unknown value.",
  "numbers-as-text": "This is not written as the other numbers in its column are.",
  "dates-as-text": "This is not written as the other dates in its column are.",
  "codes-as-text": "This is not written as the other codes in its column are.",
  "mixed-units": "The column's unit varies, or is written in several ways.",
  "padded-text": "The text starts or ends with white space.",
  "stray-values": "This is not one of the few values that its column usually holds.",
  "far-outliers": "This lies far from the other values in its column.",
  "odd-shapes": "This is not shaped like the other values in its column.",
};

/** What is wrong with one cell that a finding of this kind blames. */
export function cellProblem(kind: FindingKind): string {
  return PROBLEMS[kind] ?? `${FINDING_KINDS[kind].title}.`;
}
