import type { ReadAs } from "../../schema/check-fields.ts";
import { rowCheck } from "../define-check.ts";

export const READ_AS_NAMES: Record<ReadAs, string> = { integer: "Whole number", decimal: "Decimal" };

export const readsAs = rowCheck({
  title: "Reads as a number",
  asks: "Every text is a number.",
  fields: [
    { kind: "column" },
    { kind: "choice", key: "readAs", label: "Read as", options: READ_AS_NAMES, initial: "decimal" },
  ],
  demand: ({ readAs }, subject) => `${subject} reads as a ${READ_AS_NAMES[readAs].toLowerCase()}`,
  fault: ({ readAs }, subject) =>
    `${subject} has values that are not a ${READ_AS_NAMES[readAs].toLowerCase()}`,
  selects: ({ column, readAs }) => ({
    type: "breaks",
    column,
    rule: { kind: "number", readAs },
  }),
});
