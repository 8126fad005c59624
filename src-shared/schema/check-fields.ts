import { z } from "zod";
import { parseDuration } from "../segments/durations.ts";

export const nameSchema = z.string().min(1);

export const allowedValuesSchema = z.array(z.union([z.string(), z.number(), z.boolean()]));
/** Inclusive. A bare date as a maximum takes in its whole day. */
export const boundSchema = z.union([z.string(), z.number()]);
export const readAsSchema = z.enum(["integer", "decimal"]);
export type ReadAs = z.infer<typeof readAsSchema>;

export const durationSchema = z
  .string()
  .refine((text) => parseDuration(text) !== null, "write a number and a unit, such as 90m, 6h or 2d");

const countSchema = z.int().min(0).optional();

/** By kind of field, the keys that it gives a check. */
export const FIELD_SHAPES = {
  column: { column: nameSchema },
  /** One `column`, or several `columns`. */
  columns: { column: nameSchema.optional(), columns: z.array(nameSchema).min(1).optional() },
  values: { values: allowedValuesSchema.min(1) },
  bounds: { min: boundSchema.optional(), max: boundSchema.optional() },
  counts: { min: countSchema, max: countSchema },
  "other-column": { to: nameSchema, toColumn: nameSchema },
  /** By column: one of SCHEMA_TYPES, or a DuckDB type such as BIGINT. */
  "column-types": { columns: z.record(z.string(), nameSchema), allowExtra: z.boolean().optional() },
  query: { query: nameSchema },
};

export type FixedKind = keyof typeof FIELD_SHAPES;
export type FixedSettings<Kind extends FixedKind> = z.infer<z.ZodObject<(typeof FIELD_SHAPES)[Kind]>>;
