import { z } from "zod";
import { setupSchema } from "../../../src-shared/schema/setup.ts";

type Shape = z.core.JSONSchema.JSONSchema;

let setupShape: Shape | undefined;

/** The keys that the setup's schema knows at a path. Where a `type` chooses among shapes, only that one's. */
export function keysAt(path: readonly PropertyKey[], type?: unknown): string[] {
  const shapes = shapesAt(path);
  const chosen = shapes.filter(({ properties }) =>
    alternatives(properties?.type).some((each) => type !== undefined && each.const === type),
  );
  return [
    ...new Set((chosen.length > 0 ? chosen : shapes).flatMap((shape) => Object.keys(shape.properties ?? {}))),
  ];
}

/** The JSON types that the schema takes at a path. */
export function typesAt(path: readonly PropertyKey[]): string[] {
  return [...new Set(shapesAt(path).flatMap((shape) => shape.type ?? []))];
}

/** The fixed values that the schema takes at a path. */
export function choicesAt(path: readonly PropertyKey[]): unknown[] {
  return shapesAt(path).flatMap((shape) => shape.enum ?? (shape.const === undefined ? [] : [shape.const]));
}

function shapesAt(path: readonly PropertyKey[]): Shape[] {
  setupShape ??= z.toJSONSchema(setupSchema, { unrepresentable: "any" });
  return path.reduce<Shape[]>(
    (shapes, step) => shapes.flatMap((shape) => alternatives(inside(shape, step))),
    [setupShape],
  );
}

function inside(shape: Shape, step: PropertyKey): unknown {
  if (typeof step === "number") return shape.prefixItems?.[step] ?? shape.items;
  return shape.properties?.[String(step)] ?? shape.additionalProperties;
}

function alternatives(value: unknown): Shape[] {
  if (typeof value !== "object" || value === null) return [];
  const shape = value as Shape;
  return (shape.anyOf ?? shape.oneOf)?.flatMap(alternatives) ?? [shape];
}
