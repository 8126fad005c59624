import { z } from "zod";
import { parseDuration } from "../segments/durations.ts";

const name = z.string().min(1);
const names = z.array(name).min(1);

export const allowedValuesSchema = z.array(z.union([z.string(), z.number(), z.boolean()]));
/** Inclusive. A bare date as a maximum takes in its whole day. */
export const boundSchema = z.union([z.string(), z.number()]);
export const readAsSchema = z.enum(["integer", "decimal"]);
export type ReadAs = z.infer<typeof readAsSchema>;

export const checkSeveritySchema = z.enum(["error", "warn"]);
export type CheckSeverity = z.infer<typeof checkSeveritySchema>;

/** What one column must hold. */
export const columnIntentSchema = z.strictObject({
  required: z.boolean().optional(),
  allowed: allowedValuesSchema.min(1).optional(),
  min: boundSchema.optional(),
  max: boundSchema.optional(),
  readAs: readAsSchema.optional(),
});
export type ColumnIntent = z.infer<typeof columnIntentSchema>;

/** A number of rows, or a share of the rows that the check judges, such as `2%`. */
export const toleranceSchema = z.union([
  z.int().min(0),
  z.string().regex(/^(100|\d?\d(\.\d+)?) ?%$/, "write a number of rows, or a share such as 2%"),
]);

export const maxAgeSchema = z
  .string()
  .refine((text) => parseDuration(text) !== null, "write a number and a unit, such as 90m, 6h or 2d");

const common = { name, severity: checkSeveritySchema.optional() };
const counting = { ...common, where: name.optional(), tolerance: toleranceSchema.optional() };
const onColumn = { ...counting, column: name };
/** One `column`, or several `columns`. */
const onColumns = { ...counting, column: name.optional(), columns: names.optional() };

export const checkSchema = z.discriminatedUnion("type", [
  z.strictObject({ ...onColumns, type: z.literal("not_null") }),
  z.strictObject({ ...onColumns, type: z.literal("unique") }),
  z.strictObject({ ...onColumn, type: z.literal("accepted_values"), values: allowedValuesSchema.min(1) }),
  z.strictObject({
    ...onColumn,
    type: z.literal("range"),
    min: boundSchema.optional(),
    max: boundSchema.optional(),
  }),
  z.strictObject({ ...onColumn, type: z.literal("pattern"), pattern: name }),
  z.strictObject({ ...onColumn, type: z.literal("reads_as"), readAs: readAsSchema }),
  z.strictObject({ ...onColumn, type: z.literal("relationships"), to: name, toColumn: name }),
  z.strictObject({
    ...common,
    type: z.literal("schema"),
    /** By column: one of SCHEMA_TYPES, or a DuckDB type such as BIGINT. */
    columns: z.record(z.string(), name),
    allowExtra: z.boolean().optional(),
  }),
  z.strictObject({
    ...common,
    type: z.literal("row_count"),
    min: z.int().min(0).optional(),
    max: z.int().min(0).optional(),
  }),
  z.strictObject({ ...common, type: z.literal("freshness"), column: name, maxAge: maxAgeSchema }),
  z.strictObject({ ...counting, type: z.literal("custom_sql"), query: name }),
]);
export type Check = z.infer<typeof checkSchema>;
export type CheckType = Check["type"];
export type CheckOf<Type extends CheckType> = Extract<Check, { type: Type }>;

const checksSchema = z.array(checkSchema).superRefine((checks, context) => {
  const seen = new Set<string>();
  for (const [index, check] of checks.entries()) {
    if (seen.has(check.name))
      context.addIssue({ code: "custom", path: [index, "name"], message: "another check has this name" });
    seen.add(check.name);
  }
});

export const acceptanceSchema = z.strictObject({
  /** The finding's id. */
  finding: name,
  reason: name,
  /** The share of rows that it had when it was accepted. Above it, the finding counts again. */
  rate: z.number().min(0),
});

/** The keys of a setup that say what the data must hold. */
export const RULE_KEYS = {
  /** The columns that together name one row. */
  key: z.array(name).optional(),
  columns: z.record(z.string(), columnIntentSchema).optional(),
  /** Other files that checks may read, by the name that SQL calls them. In a loaded setup the paths are full. */
  tables: z.record(z.string(), name).optional(),
  checks: checksSchema.optional(),
  accepted: z.array(acceptanceSchema).optional(),
  history: z.strictObject({ keepQueriesDays: z.number().min(0).optional() }).optional(),
};
