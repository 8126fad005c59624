import { CheckFault } from "../check-fault.ts";
import { rowCheck } from "../define-check.ts";

export const relationships = rowCheck({
  title: "Relationship",
  asks: "Every value is in another table.",
  fields: [{ kind: "column" }, { kind: "other-column" }],
  demand: ({ to, toColumn }, subject) => `${subject} is in ${to}.${toColumn}`,
  fault: ({ to, toColumn }, subject) => `${subject} has values that are not in ${to}.${toColumn}`,
  async failsWhere(check, data) {
    const parent = await data.table(check.to);
    const [from, to] = [await data.column(check.column), await parent.column(check.toColumn)];
    if (parent.rows === 0)
      throw new CheckFault(`The table ${check.to} has no rows.`, "Check the load that writes it.", "skipped");
    const [value, other] = [await from.sqlBeside(to), await to.sqlBeside(from)];
    const others = `SELECT ${other} FROM ${parent.sql}`;
    return `${from.sql} IS NOT NULL AND (${value} IN (${others})) IS NOT TRUE`;
  },
});
