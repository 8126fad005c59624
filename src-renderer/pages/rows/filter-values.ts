import type { Filter } from "../../../src-shared/schema/sample.ts";
import type { Category } from "../../../src-shared/schema/scalar.ts";

export const CONDITION_NAMES = {
  is: "Is",
  contains: "Contains",
  range: "Range",
  missing: "Missing",
  present: "Not missing",
} as const;
export type Condition = keyof typeof CONDITION_NAMES;

export const CONDITIONS: Record<Category, [Condition, ...Condition[]]> = {
  text: ["is", "contains", "range", "missing", "present"],
  number: ["is", "range", "missing", "present"],
  time: ["range", "is", "missing", "present"],
  boolean: ["is", "missing", "present"],
  other: ["contains", "missing", "present"],
};

/** A filter as typed. */
export interface FilterValues {
  column: string;
  condition: Condition;
  value: string;
  min: string;
  max: string;
}

export function filterValuesOf(filter: Filter, category: Category): FilterValues {
  const stated: Record<Condition, boolean> = {
    is: filter.is !== undefined,
    contains: filter.contains !== undefined,
    range: (filter.min ?? filter.max) !== undefined,
    missing: filter.missing === true,
    present: filter.missing === false,
  };
  return {
    column: filter.column,
    condition: CONDITIONS[category].find((condition) => stated[condition]) ?? CONDITIONS[category][0],
    value: String(filter.is ?? filter.contains ?? ""),
    min: String(filter.min ?? ""),
    max: String(filter.max ?? ""),
  };
}

/** A number that a float would change stays as it was typed. */
function typedValue(text: string, category: Category): string | number | undefined {
  const trimmed = category === "text" ? text : text.trim();
  if (trimmed === "") return undefined;
  const number = Number(trimmed);
  return category === "number" && Number.isFinite(number) && String(number) === trimmed ? number : trimmed;
}

/** Undefined while a value that the condition needs is not typed yet. */
export function filterOf(form: FilterValues, category: Category): Filter | undefined {
  const { column, condition, value } = form;
  if (condition === "missing" || condition === "present") return { column, missing: condition === "missing" };
  if (condition === "contains") return value === "" ? undefined : { column, contains: value };
  if (condition === "is") {
    const is = category === "boolean" ? value !== "false" : typedValue(value, category);
    return is === undefined ? undefined : { column, is };
  }
  const [min, max] = [typedValue(form.min, category), typedValue(form.max, category)];
  if (min === undefined && max === undefined) return undefined;
  return { column, ...(min !== undefined && { min }), ...(max !== undefined && { max }) };
}
