import { counted } from "../../wording/numbers.ts";
import { defineStep, inEach, UNSEEN } from "../define-step.ts";
import { COLUMN } from "../fields.ts";

export const replace = defineStep({
  title: "Replace values",
  fields: [
    COLUMN,
    { kind: "replacements", key: "values", label: "Replacements" },
    { kind: "texts", key: "known", label: "Values that stay", optional: true, hint: "Others are reported" },
  ],
  describe: ({ column, values }) => `Replace ${counted(values.length, "value")} of ${column}`,
  effect({ column, values, known }, tools) {
    const replacements = new Map(values.map(({ from, to }) => [from, to]));
    const seen = known && new Set([...known, ...replacements.values()]);
    return inEach([column], tools, {
      ...(!seen && { only: tools.isAmong([...replacements.keys()]) }),
      convert: (value) => replacements.get(value) ?? (seen?.has(value) ? value : UNSEEN),
    });
  },
});
