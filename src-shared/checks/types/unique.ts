import { rowCheck } from "../define-check.ts";
import { checkColumns } from "../fields.ts";

export const unique = rowCheck({
  title: "Unique",
  asks: "No two rows share their values.",
  fields: [{ kind: "columns", looserWith: "more" }],
  demand: (check, subject) =>
    `${subject} ${checkColumns(check).length > 1 ? "are unique together" : "is unique"}`,
  fault: (check, subject) =>
    `${subject} ${checkColumns(check).length > 1 ? "repeat together" : "has repeated values"}`,
  selects: (check) => ({ type: "repeated", columns: checkColumns(check) }),
});
