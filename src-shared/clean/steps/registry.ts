import type { StepDefinition } from "../define-step.ts";
import { date } from "./date.ts";
import { dropColumns } from "./drop-columns.ts";
import { dropDuplicates } from "./drop-duplicates.ts";
import { fill } from "./fill.ts";
import { letterCase } from "./letter-case.ts";
import { missing } from "./missing.ts";
import { number } from "./number.ts";
import { rename } from "./rename.ts";
import { repair } from "./repair.ts";
import { replace } from "./replace.ts";
import { setAside } from "./set-aside.ts";
import { setFrom } from "./set-from.ts";
import { split } from "./split.ts";
import { trim } from "./trim.ts";

/** Every type of step by its name in a setup file, in the order to offer them. */
export const STEP_TYPES = {
  trim,
  case: letterCase,
  replace,
  missing,
  number,
  date,
  repair,
  set_from: setFrom,
  split,
  fill,
  drop_duplicates: dropDuplicates,
  drop_columns: dropColumns,
  rename,
  set_aside: setAside,
};

export type StepType = keyof typeof STEP_TYPES;

/** A type's declaration, to be called with a step of that type. */
export function stepDefinition({ type }: { type: StepType }): StepDefinition<object> {
  return STEP_TYPES[type];
}
