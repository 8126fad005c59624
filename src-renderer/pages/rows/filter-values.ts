import { parseBound } from "../../../src-shared/checks/bounds.ts";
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

/** Whether what is typed is read as a number. Text equals only what is spelt the same, but its bounds may be numbers. */
export function takesNumbers({ condition }: FilterValues, category: Category): boolean {
  return category === "number" || (category === "text" && condition === "range");
}

function typedValue(text: string, form: FilterValues, category: Category): string | number | undefined {
  if (takesNumbers(form, category)) return parseBound(text);
  return (category === "text" ? text : text.trim()) || undefined;
}

/** Undefined while a value that the condition needs is not typed yet. */
export function filterOf(form: FilterValues, category: Category): Filter | undefined {
  const { column, condition, value } = form;
  if (condition === "missing" || condition === "present") return { column, missing: condition === "missing" };
  if (condition === "contains") return value === "" ? undefined : { column, contains: value };
  if (condition === "is") {
    const is = category === "boolean" ? value !== "false" : typedValue(value, form, category);
    return is === undefined ? undefined : { column, is };
  }
  const [min, max] = [typedValue(form.min, form, category), typedValue(form.max, form, category)];
  if (min === undefined && max === undefined) return undefined;
  return { column, ...(min !== undefined && { min }), ...(max !== undefined && { max }) };
}
