import { farOutliers, nonFinite } from "./extremes.ts";
import { malformedRows, missingInFiles, repeatedNames, totalsRow, typeMismatch } from "./file-structure.ts";
import { INTENT_JUDGES } from "./intent.ts";
import type { Judge } from "./judge.ts";
import { alwaysMissing, missingTogether, missingValues, mostlyMissing } from "./missing.ts";
import { oddShapes } from "./odd-shapes.ts";
import { placeholderValues } from "./placeholders.ts";
import { duplicateRows, nearlyUnique, singleValue } from "./repeats.ts";
import { codesAsText, datesAsText, numbersAsText } from "./stored-as-text.ts";
import { blankText, emptyText, garbledText, mixedSpellings } from "./text-faults.ts";
import { unparsedTimes } from "./unparsed-times.ts";

export const JUDGES: readonly Judge[] = [
  malformedRows,
  duplicateRows,
  ...INTENT_JUDGES,
  repeatedNames,
  missingInFiles,
  typeMismatch,
  alwaysMissing,
  nonFinite,
  emptyText,
  blankText,
  mixedSpellings,
  garbledText,
  unparsedTimes,
  mostlyMissing,
  missingValues,
  missingTogether,
  placeholderValues,
  numbersAsText,
  datesAsText,
  codesAsText,
  nearlyUnique,
  singleValue,
  farOutliers,
  oddShapes,
  totalsRow,
];
