import { InvalidArgumentError, Option } from "commander";
import { DRIFT_DEFAULTS } from "../../../src-shared/compare/drift-defaults.ts";
import type { DriftSettings } from "../../../src-shared/schema/drift-settings.ts";
import { names } from "./parsers.ts";

export function driftOptions(): Option[] {
  const { missingPoints, rowFactor, distance, categoryPercent } = DRIFT_DEFAULTS;
  const percent = numberThat((value) => value >= 0 && value <= 100, "from 0 to 100");
  return [
    new Option(
      "--missing-points <n>",
      `a missing rate must move by more; ${missingPoints} unless given`,
    ).argParser(percent),
    new Option("--row-factor <n>", `rows must grow or shrink by this; ${rowFactor} unless given`).argParser(
      numberThat((value) => value > 1, "above 1"),
    ),
    new Option(
      "--distance <n>",
      `the least distance of two distributions; ${distance} unless given`,
    ).argParser(numberThat((value) => value > 0, "above 0")),
    new Option(
      "--category-percent <n>",
      `what new or gone values must hold; ${categoryPercent} unless given`,
    ).argParser(percent),
    new Option("--ignore <a,b>", "columns that are never said to drift").argParser(names),
  ].map((option) => option.helpGroup("Drift (how much must change to matter):"));
}

/** Flags win over the setup file. */
export function withDriftFlags(saved: DriftSettings | undefined, flags: DriftSettings): DriftSettings {
  const given = Object.entries(flags).filter(([key]) => key in DRIFT_DEFAULTS);
  return { ...saved, ...Object.fromEntries(given) };
}

function numberThat(fits: (value: number) => boolean, words: string): (text: string) => number {
  return (text) => {
    if (/^\d*\.?\d+$/.test(text) && fits(Number(text))) return Number(text);
    throw new InvalidArgumentError(`Give a number ${words}.`);
  };
}
