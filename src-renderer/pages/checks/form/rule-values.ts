import { compareBounds, parseBound, parseValueList } from "../../../../src-shared/checks/value-list.ts";
import type { ColumnIntent } from "../../../../src-shared/schema/checks.ts";
import type { Category } from "../../../../src-shared/schema/scalar.ts";

/** Numbers stay numbers, so that the setup file shows them without quotes. */
export function allowedValues(text: string, category: Category | undefined): (string | number)[] {
  return parseValueList(text).map((value) => (category === "number" ? (parseBound(value) ?? value) : value));
}

export function boundsProblem({ min, max }: Pick<ColumnIntent, "min" | "max">): string | undefined {
  if (min === undefined || max === undefined) return undefined;
  // A bare date as a maximum takes in every time of its day.
  const isCrossed = compareBounds(min, max) > 0 && !(typeof max === "string" && String(min).startsWith(max));
  return isCrossed ? "The minimum is above the maximum." : undefined;
}
