import { z } from "zod";
import { VALUE_SHAPES, type StepField, type StepSettings } from "../clean/fields.ts";
import { STEP_TYPES, stepDefinition, type StepType } from "../clean/steps/registry.ts";
import { nameSchema } from "./check-fields.ts";

/** One step of a recipe. `where` is SQL, as a check's is. */
export type Step = {
  [Type in StepType]: { type: Type; where?: string; enabled?: boolean } & StepSettings<
    (typeof STEP_TYPES)[Type]["fields"]
  >;
}[StepType];

function shapeOf(field: StepField): z.ZodType {
  const shape = field.kind === "choice" ? z.enum(Object.keys(field.options)) : VALUE_SHAPES[field.kind];
  return field.optional ? shape.optional() : shape;
}

function schemaOf(type: StepType): z.ZodObject {
  const { fields, onColumns } = stepDefinition({ type });
  return z.strictObject({
    type: z.literal(type),
    ...Object.fromEntries(fields.map((field) => [field.key, shapeOf(field)])),
    ...(!onColumns && { where: nameSchema.optional() }),
    enabled: z.boolean().optional(),
  });
}

// The schema and the type are made from the same declarations, by steps that the compiler cannot follow.
export const stepSchema = z.discriminatedUnion(
  "type",
  (Object.keys(STEP_TYPES) as StepType[]).map(schemaOf) as [z.ZodObject, ...z.ZodObject[]],
) as z.ZodType as z.ZodType<Step, Step>;
