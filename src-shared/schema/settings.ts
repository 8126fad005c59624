import { z } from "zod";

/** The user's settings.json. */
export const settingsSchema = z.strictObject({
  /** In bytes, for all local copies together. */
  localCopyLimit: z.int().min(0).optional(),
  /** Whether credentials may come from a cloud machine's metadata service. */
  instanceMetadata: z.boolean().optional(),
  /** How long a store may send nothing before the request is given up. */
  stallSeconds: z.number().positive().max(3600).optional(),
});
export type Settings = Required<z.infer<typeof settingsSchema>>;
