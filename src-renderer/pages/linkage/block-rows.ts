import { blocksSelection, partText, ruleName } from "../../../src-shared/linkage/rule-parts.ts";
import { range } from "../../../src-shared/linkage/wording.ts";
import type { RulePart } from "../../../src-shared/schema/blocking.ts";
import type { Linkage } from "../../../src-shared/schema/linkage.ts";
import type { CountedRows } from "../../grid/counted-rows.ts";

const nameOf = (parts: RulePart[]): string => ruleName(parts.map(partText));

export function blockRows({ setup }: Linkage, parts: RulePart[], values: string[]): CountedRows {
  return {
    label: parts.map((part, at) => `${partText(part)} is ${values[at] ?? ""}`).join(", "),
    selection: blocksSelection(setup, parts, { values }),
  };
}

export function leftOutRows({ setup }: Linkage, parts: RulePart[]): CountedRows {
  return {
    label: `No ${parts.map(({ column }) => column).join(" or no ")}`,
    selection: blocksSelection(setup, parts, "left-out"),
  };
}

/** The rows that any of these rules pairs with another. */
export function pairedRows({ setup }: Linkage, rules: RulePart[][]): CountedRows {
  return {
    label: `Paired by ${rules.map(nameOf).join(", or ")}`,
    selection: {
      type: "any",
      of: rules.map((parts) => blocksSelection(setup, parts, { from: 2, to: null })),
    },
  };
}

export function newlyPairedRows({ setup }: Linkage, parts: RulePart[], earlier: RulePart[][]): CountedRows {
  return {
    label: `In a new pair of ${nameOf(parts)}`,
    selection: blocksSelection(setup, parts, { newAfter: earlier }),
  };
}

export function distinctRows({ setup }: Linkage, column: string): CountedRows {
  return {
    label: `${column}: the first row of each value`,
    selection: blocksSelection(setup, [{ column }], "first-rows"),
  };
}

export function bandRows(
  { setup }: Linkage,
  column: string,
  { from, to }: { from: number; to: number },
): CountedRows {
  return {
    label: `${column} has a value that occurs ${to === 1 ? "once" : `${range(from, to)} times`}`,
    selection: blocksSelection(setup, [{ column }], { from, to }),
  };
}
