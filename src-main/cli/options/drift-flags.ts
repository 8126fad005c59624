import { InvalidArgumentError, Option } from "commander";
import {
  DRIFT_DEFAULTS,
  DRIFT_RANGES,
  readThreshold,
  type Threshold,
} from "../../../src-shared/compare/drift-defaults.ts";
import type { DriftSettings } from "../../../src-shared/schema/drift-settings.ts";
import { names } from "./parsers.ts";

export function driftOptions(): Option[] {
  return [
    threshold("missingPoints", "--missing-points <n>", "a missing rate must move by more"),
    threshold("rowFactor", "--row-factor <n>", "rows must grow or shrink by this"),
    threshold("distance", "--distance <n>", "the least distance of two distributions"),
    threshold("categoryPercent", "--category-percent <n>", "what new or gone values must hold"),
    new Option("--ignore <a,b>", "columns that are never said to drift").argParser(names),
  ].map((option) => option.helpGroup("Drift (how much must change to matter):"));
}

/** Flags win over the setup file. */
export function withDriftFlags(saved: DriftSettings | undefined, flags: DriftSettings): DriftSettings {
  const given = Object.entries(flags).filter(([key]) => key in DRIFT_DEFAULTS);
  return { ...saved, ...Object.fromEntries(given) };
}

function threshold(key: Threshold, flag: string, words: string): Option {
  return new Option(flag, `${words}; ${DRIFT_DEFAULTS[key]} unless given`).argParser((text) => {
    const value = readThreshold(key, text);
    if (value === undefined) throw new InvalidArgumentError(`Give a number ${DRIFT_RANGES[key].words}.`);
    return value;
  });
}
