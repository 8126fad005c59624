import { checkColumns } from "../../../src-shared/checks/check-types.ts";
import type { Check, CheckOf } from "../../../src-shared/schema/checks.ts";
import type { ValueRule } from "../../../src-shared/schema/rule-selection.ts";
import type { Selection } from "../../../src-shared/schema/selection.ts";
import type { Setup } from "../../../src-shared/schema/setup.ts";

type ValueCheck = CheckOf<"accepted_values" | "range" | "pattern" | "reads_as">;
export type Breaks = Extract<Selection, { type: "breaks" }>;

export function isValueCheck(check: Check): check is ValueCheck {
  return ["accepted_values", "range", "pattern", "reads_as"].includes(check.type);
}

/** The rows that break a rule. Findings on a report and results of checks both count this selection. */
export function ruleSelection(check: ValueCheck | CheckOf<"not_null" | "unique">, setup: Setup): Selection {
  if (isValueCheck(check)) return valueSelection(check, setup);
  return { type: check.type === "unique" ? "repeated" : "missing", columns: checkColumns(check) };
}

export function valueSelection(check: ValueCheck, setup: Setup): Breaks {
  return { type: "breaks", column: check.column, rule: valueRule(check, setup) };
}

function valueRule(check: ValueCheck, { columns, read, textAsTime, timeZone }: Setup): ValueRule {
  const decimal = read?.decimal;
  switch (check.type) {
    case "accepted_values":
      return { kind: "allowed", values: check.values };
    case "pattern":
      return { kind: "pattern", pattern: check.pattern };
    case "reads_as":
      return { kind: "number", readAs: check.readAs, decimal };
    case "range":
      return {
        kind: "range",
        min: check.min,
        max: check.max,
        readAs: columns?.[check.column]?.readAs,
        decimal,
        format: textAsTime?.[check.column],
        zone: timeZone,
      };
  }
}
