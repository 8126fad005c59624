import { CheckFault } from "../check-fault.ts";
import { rowCheck } from "../define-check.ts";

export const relationships = rowCheck({
  title: "Relationship",
  asks: "Every value is in another table.",
  fields: [{ kind: "column" }, { kind: "other-column" }],
  demand: ({ to, toColumn }, subject) => `${subject} is in ${to}.${toColumn}`,
  async failsWhere(check, data) {
    const parent = await data.table(check.to);
    const [from, to] = [await data.column(check.column), await parent.column(check.toColumn)];
    if (parent.rows === 0)
      throw new CheckFault(`The table ${check.to} has no rows.`, "Check the load that writes it.", "skipped");
    const alike =
      from.type === to.type || (from.category === to.category && ["number", "time"].includes(to.category));
    const cast = alike ? "" : "::VARCHAR";
    const [value, other] = [from.sql + cast, to.sql + cast];
    return `${value} IS NOT NULL AND ${value} NOT IN (SELECT ${other} FROM ${parent.sql} WHERE ${other} IS NOT NULL)`;
  },
});
