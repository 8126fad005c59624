import { rowCheck } from "../define-check.ts";

export const dependency = rowCheck({
  title: "Dependency",
  asks: "Rows that agree in one column agree in another.",
  fields: [{ kind: "column" }, { kind: "second-column", key: "decidedBy", label: "Decided by" }],
  demand: ({ column, decidedBy }) => `${decidedBy} decides ${column}`,
  fault: ({ column, decidedBy }) => `some values of ${decidedBy} have more than one ${column}`,
  selects: ({ column, decidedBy }) => ({ type: "disagrees", column, decidedBy }),
});
