import { z } from "zod";

/** How much must change for it to matter. The defaults are in compare/drift-defaults.ts. */
export const driftSettingsSchema = z.strictObject({
  /** A missing rate must move by more than this many percentage points. */
  missingPoints: z.number().min(0).max(100).optional(),
  /** The row count must grow or shrink by this factor. */
  rowFactor: z.number().gt(1).optional(),
  /** The least Wasserstein or Jensen-Shannon distance. */
  distance: z.number().gt(0).optional(),
  /** A category that is new or gone must hold this percentage of the values. */
  categoryPercent: z.number().min(0).max(100).optional(),
  /** Columns that are compared, but never said to drift. */
  ignore: z.array(z.string()).optional(),
});
export type DriftSettings = z.infer<typeof driftSettingsSchema>;
