import type { BlocksSelection, RulePart } from "../schema/blocking.ts";
import type { Setup } from "../schema/setup.ts";

/** The work of counting new pairs can double with each rule. */
export const MOST_RULES = 8;

const CHANGE = /^(.+):(lower|[1-9]\d{0,5})$/s;

/** Reads `surname:lower:3`. A column whose own name ends like that is taken as it is. */
export function parsePart(text: string, columns: readonly string[]): RulePart {
  const [, rest, change] = (columns.includes(text) ? null : CHANGE.exec(text)) ?? [];
  if (rest === undefined) return { column: text };
  return {
    ...parsePart(rest, columns),
    ...(change === "lower" ? { lower: true } : { prefix: Number(change) }),
  };
}

export function partText({ column, lower, prefix }: RulePart): string {
  return `${column}${lower ? ":lower" : ""}${prefix === undefined ? "" : `:${prefix}`}`;
}

export function ruleName(parts: readonly string[]): string {
  return parts.join(" + ");
}

/** The rows of a rule's blocks, under the setup that they were counted with. */
export function blocksSelection(
  { read }: Setup,
  parts: RulePart[],
  which: BlocksSelection["which"],
): BlocksSelection {
  return { type: "blocks", parts, which, ...(read?.missing && { missing: read.missing }) };
}
