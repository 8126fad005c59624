import { z } from "zod";

/** What a step did with a cell, or with `dropped`, a row. Unconverted and unseen values stay as they were. */
export const outcomeSchema = z.enum(["changed", "unconverted", "unseen", "dropped"]);
export type Outcome = z.infer<typeof outcomeSchema>;

/** The source's rows in which a step of the setup's recipe had this outcome. `step` counts from 0. */
export const cleaningSelectionSchema = z.object({
  type: z.literal("cleaning"),
  step: z.int().min(0),
  outcome: outcomeSchema,
  /** Only the cells of one line of the step's list. The column is named as the step names it. */
  only: z
    .object({ column: z.string(), before: z.string().nullable(), after: z.string().nullable() })
    .optional(),
});
export type CleaningSelection = z.infer<typeof cleaningSelectionSchema>;
