import { z } from "zod";

/** The `linkage` key of a setup. */
export const linkageSettingsSchema = z.strictObject({
  /** Blocking rules, in order. A part is a column's name, then `:lower`, a prefix's length as in `:3`, or both. */
  blocks: z.array(z.array(z.coerce.string()).min(1)).optional(),
  /** The most pairs that a suggested rule may make. Without it, none is suggested. */
  budget: z.int().min(1).optional(),
  quantiles: z.array(z.number().min(0).max(1)).min(1).optional(),
  /** A column with fewer distinct values has them all listed. */
  maxValues: z.int().min(1).optional(),
  /** A share, as in 0.05 or "5%". */
  missingThreshold: z.union([z.number(), z.string()]).optional(),
});
export type LinkageSettings = z.infer<typeof linkageSettingsSchema>;

export const rulePartSchema = z.object({
  column: z.string(),
  lower: z.boolean().optional(),
  /** How many characters are kept. */
  prefix: z.int().min(1).optional(),
});
export type RulePart = z.infer<typeof rulePartSchema>;

/** Rows by the block that a rule puts them in. It looks at values as written and trimmed, not as typed. */
export const blocksSelectionSchema = z.object({
  type: z.literal("blocks"),
  parts: z.array(rulePartSchema).min(1),
  /** The text that the setup declares to be missing. */
  missing: z.array(z.string()).optional(),
  which: z.union([
    /** One block, by its value for each part. */
    z.object({ values: z.array(z.string()) }),
    /** The blocks of `from` to `to` rows; null sets no upper end. */
    z.object({ from: z.int(), to: z.int().nullable() }),
    /** The rows that it pairs with a row that none of these rules pairs them with. */
    z.object({ newAfter: z.array(z.array(rulePartSchema).min(1)) }),
    /** The first row of each block. */
    z.literal("first-rows"),
    /** The rows in no block, for a missing part. */
    z.literal("left-out"),
  ]),
});
export type BlocksSelection = z.infer<typeof blocksSelectionSchema>;
