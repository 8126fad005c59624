import { boundsCross, parseBound, type Bounds } from "../../../src-shared/checks/bounds.ts";
import { parseValueList } from "../../../src-shared/checks/value-list.ts";
import type { Category } from "../../../src-shared/schema/scalar.ts";

/** Numbers stay numbers, so that the setup file shows them without quotes. */
export function allowedValues(text: string, category: Category | undefined): (string | number)[] {
  return parseValueList(text).map((value) => (category === "number" ? (parseBound(value) ?? value) : value));
}

export function boundsProblem(bounds: Bounds): string | undefined {
  return boundsCross(bounds) ? "The minimum is above the maximum." : undefined;
}
