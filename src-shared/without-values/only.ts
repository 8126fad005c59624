import type { Selection } from "../schema/selection.ts";

/** Stands where a schema requires a value. */
export const LEFT_OUT = "…";

/** Stands in for any selection, since one can hold the values that it selects. */
export const NO_ROWS: Selection = { type: "none" };

/** Copies the named fields and no others, so that a field added later is left out until it is named. */
export function only<Whole extends object, Key extends keyof Whole>(
  whole: Whole,
  ...keys: Key[]
): Pick<Whole, Key> {
  const named = keys.filter((key) => whole[key] !== undefined);
  return Object.fromEntries(named.map((key) => [key, whole[key]])) as Pick<Whole, Key>;
}

/** An enum's type lists its values. */
export function typeWithoutValues(type: string): string {
  return type.replace(/ENUM\((?:'(?:[^']|'')*'|[^')])*\)/gi, "ENUM");
}

/** A folder such as `state=nsw` holds the value of a partition column. */
export function pathWithoutValues(path: string): string {
  return path.replace(/=[^/\\]*/g, `=${LEFT_OUT}`);
}
