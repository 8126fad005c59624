import type { Check } from "../schema/checks.ts";
import { freeName } from "./names.ts";

/**
 * The checks, and after them an error check on malformed rows unless they have their own.
 * Such a row has lost values or holds them in the wrong columns, which no other check need notice.
 */
export function withImplied(checks: readonly Check[]): Check[] {
  if (checks.length === 0 || checks.some(({ type }) => type === "well_formed")) return [...checks];
  return [...checks, { name: freeName("well_formed", checks), type: "well_formed" }];
}
