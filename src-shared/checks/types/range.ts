import { boundsText } from "../bounds.ts";
import { rowCheck } from "../define-check.ts";

export const range = rowCheck({
  title: "Range",
  asks: "Every value is within bounds.",
  fields: [{ kind: "column" }, { kind: "bounds" }],
  demand: (check, subject) => `${subject} is ${boundsText(check)}`,
  fault: (check, subject) => `${subject} has values out of range (${boundsText(check)})`,
  selects: ({ column, min, max }, reading) => ({
    type: "breaks",
    column,
    rule: { kind: "range", min, max, ...reading },
  }),
});
