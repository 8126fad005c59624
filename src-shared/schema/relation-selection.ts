import { z } from "zod";

const column = z.string();

/** Rows whose `first` time is after their `second`. The `standIns` mean "unknown", and are not compared. */
export const outOfOrderSchema = z.object({
  type: z.literal("out-of-order"),
  first: column,
  second: column,
  standIns: z.array(z.string()).optional(),
});

/** Rows where `column` is further than `within` from the sum or the product of its two terms. */
export const miscalculatedSchema = z.object({
  type: z.literal("miscalculated"),
  column,
  operation: z.enum(["sum", "product"]),
  terms: z.array(column).length(2),
  within: z.number().min(0),
  /** For a product: how far each term may be from its true value, having been rounded. */
  termsWithin: z.array(z.number().min(0)).length(2).optional(),
});

/** Rows where `beside` is null and `column` ends with one of its values. */
export const runTogetherSchema = z.object({ type: z.literal("run-together"), column, beside: column });

/** Rows that share their `key` with a row that has another value in one of `columns`. */
export const conflictsSchema = z.object({
  type: z.literal("conflicts"),
  key: z.array(column).min(1),
  columns: z.array(column).min(1),
});

/** Rows that break a rule between columns. */
export const RELATION_SELECTIONS = [
  /** Rows whose `column` is not the one commonest value among the rows with their `decidedBy`. Nulls take no part. */
  z.object({
    type: z.literal("disagrees"),
    column,
    decidedBy: column,
    /** Another column that `decidedBy` decides. It tells which cell of a row is at fault, and picks no row. */
    witness: column.optional(),
    /** Set where the rule has true exceptions, so that a value which is usual for another key is not at fault. */
    sparesKnown: z.literal(true).optional(),
  }),
  outOfOrderSchema,
  miscalculatedSchema,
  runTogetherSchema,
  conflictsSchema,
] as const;
