import { z } from "zod";

/**
 * One cell as JSON holds it. A number that JSON cannot hold exactly is a string (so are "NaN",
 * "Infinity" and "-Infinity"), a time is ISO 8601, and a list, map or binary value is its text.
 */
export const scalarSchema = z.union([z.string(), z.number(), z.boolean(), z.null()]);
export type Scalar = z.infer<typeof scalarSchema>;

export const categorySchema = z.enum(["number", "text", "time", "boolean", "other"]);
export type Category = z.infer<typeof categorySchema>;

/** A column's identity: its unique name, its DuckDB type and the family of that type. */
export const typedColumnSchema = z.object({ name: z.string(), type: z.string(), category: categorySchema });
export type TypedColumn = z.infer<typeof typedColumnSchema>;
