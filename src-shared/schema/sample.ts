import { z } from "zod";

export const windowSchema = z.enum(["hour", "day", "week", "month"]);
export type Window = z.infer<typeof windowSchema>;

export const sampleSchema = z.strictObject({
  method: z.enum(["random", "first", "equal-per-value", "all"]).optional(),
  rows: z.int().min(1).optional(),
  seed: z.int().min(0).optional(),
  /** For equal-per-value: the column, and for a time the window that counts as one value. */
  column: z.string().optional(),
  window: windowSchema.optional(),
});
export type Sample = z.infer<typeof sampleSchema>;

const typedValue = z.union([z.string(), z.number(), z.boolean()]);

/** One condition on a column. Bounds are inclusive, and a bare date as `max` takes in its whole day. */
export const filterSchema = z.strictObject({
  column: z.string(),
  is: typedValue.optional(),
  contains: z.string().optional(),
  min: typedValue.optional(),
  max: typedValue.optional(),
  missing: z.boolean().optional(),
});
export type Filter = z.infer<typeof filterSchema>;

/** The part of the source that a run draws its rows from. */
export const scopeSchema = z.strictObject({
  columns: z.array(z.string()).optional(),
  /** Draw from the source even though the setup holds filters. */
  unfiltered: z.boolean().optional(),
  files: z.array(z.string()).optional(),
  /** Values to keep, by partition column. */
  partitions: z.record(z.string(), z.array(z.coerce.string())).optional(),
  /** Row numbers, from 1, inclusive. */
  rows: z.strictObject({ from: z.int().min(1), to: z.int().min(1) }).optional(),
});
export type Scope = z.infer<typeof scopeSchema>;
