import { rowCheck } from "../define-check.ts";
import { checkColumns } from "../fields.ts";

export const notNull = rowCheck({
  title: "Not null",
  asks: "Every row has a value.",
  fields: [{ kind: "columns", looserWith: "fewer" }],
  demand: (check, subject) => `${subject} ${checkColumns(check).length > 1 ? "have" : "has"} a value`,
  fault: (_check, subject) => `values are missing in ${subject}`,
  selects: (check) => ({ type: "missing", columns: checkColumns(check) }),
});
