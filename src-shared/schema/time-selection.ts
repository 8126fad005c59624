import { z } from "zod";

/** A column read as times: with its format if it is text, and the zone if that is not UTC. */
export const timeSourceSchema = z.object({
  column: z.string(),
  format: z.string().optional(),
  zone: z.string().optional(),
});
export type TimeSource = z.infer<typeof timeSourceSchema>;

export const TIME_SELECTIONS = [
  /** Times from `from` and before `before`, both on the zone's clock, as in 2024-01-31T08:00. */
  z.object({ type: z.literal("window"), time: timeSourceSchema, from: z.string(), before: z.string() }),
  /** Rows with no time: it is missing, its text does not parse, or either. */
  z.object({
    type: z.literal("no-time"),
    time: timeSourceSchema,
    because: z.enum(["missing", "unparsed"]).optional(),
  }),
  /** Rows with both ends, whose duration in microseconds is more than `over` and at most `upTo`. */
  z.object({
    type: z.literal("duration"),
    start: timeSourceSchema,
    end: timeSourceSchema,
    over: z.number().optional(),
    upTo: z.number().optional(),
  }),
] as const;
export type TimeSelection = z.infer<(typeof TIME_SELECTIONS)[number]>;
