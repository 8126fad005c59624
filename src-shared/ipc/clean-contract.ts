import { z } from "zod";
import { outcomeSchema } from "../schema/clean-selection.ts";
import type { ChangeList, CleanedCopy, CleaningSummary, Fix } from "../schema/cleaning.ts";
import { findingSchema } from "../schema/finding.ts";
import type { Report } from "../schema/report.ts";
import { setupSchema } from "../schema/setup.ts";

/** Its `clean` list is the recipe. Each method reads every row, whatever the sample, scope and filters say. */
const setup = setupSchema;

/** Only `clean.write` writes a file. */
export const CLEAN_PARAMS = {
  /** The steps that fix a finding; none when no right value is likely. */
  "clean.fixes": z.object({ setup, finding: findingSchema }),
  /** A step for every finding that has one, and the setup with the safe ones as its recipe. */
  "clean.suggest": z.object({ setup }),
  "clean.summary": z.object({ setup }),
  /** A step's values before and after, with counts. `step` counts from 0. */
  "clean.changes": z.object({
    setup,
    step: z.int().min(0),
    outcome: outcomeSchema.exclude(["dropped"]),
    offset: z.int().min(0),
    limit: z.int().min(1).max(1000),
  }),
  /** The report on the cleaned rows. Its `setup` and `source.fingerprint` open them through the `rows` methods. */
  "clean.report": z.object({ setup }),
  /** All of the files, or none. Without `replace`, a path that exists fails with `file-exists`. */
  "clean.write": z.object({
    setup,
    path: z.string(),
    log: z.string().optional(),
    rejects: z.string().optional(),
    replace: z.boolean(),
  }),
} as const;

export type CleanMethod = keyof typeof CLEAN_PARAMS;

export interface CleanResults {
  "clean.fixes": Fix[];
  "clean.suggest": { fixes: Fix[]; setup: z.infer<typeof setup>; yaml: string };
  "clean.summary": CleaningSummary;
  "clean.changes": ChangeList;
  "clean.report": Report;
  "clean.write": CleanedCopy;
}
