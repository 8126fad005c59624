import { rowCheck } from "../define-check.ts";

export const pattern = rowCheck({
  title: "Pattern",
  asks: "Every value matches a regular expression.",
  fields: [
    { kind: "column" },
    {
      kind: "text",
      key: "pattern",
      label: "Pattern",
      hint: "A regular expression, such as ^[A-Z]{3}-[0-9]+$.",
    },
  ],
  demand: (check, subject) => `${subject} matches ${check.pattern}`,
  fault: (check, subject) => `${subject} has values that do not match ${check.pattern}`,
  selects: ({ column, pattern }) => ({ type: "breaks", column, rule: { kind: "pattern", pattern } }),
});
