import { checkColumns } from "../../../src-shared/checks/fields.ts";
import { intentRules } from "../../../src-shared/checks/intent.ts";
import type { SetupProblem } from "../../../src-shared/schema/read-plan.ts";
import { faultOf } from "../checks/fault-of.ts";
import { ruleSelection } from "../checks/rule-selection.ts";
import { breaksRule } from "../rows/rule-condition.ts";
import { unknownColumns, type SetupCheck } from "./setup-check.ts";

/** Faults of column intent, under the fields `key` and `columns.NAME`. */
export async function intentProblems(found: SetupCheck): Promise<SetupProblem[]> {
  const problems = new Map<string, SetupProblem[]>();
  for (const { field, check } of intentRules(found.setup)) {
    problems.set(field, unknownColumns(found, field, checkColumns(check)));
    const selection = ruleSelection(check, found.setup);
    if (selection?.type !== "breaks" || selection.rule.kind !== "range") continue;
    const column = await found.typed(selection.column);
    if (column === undefined) continue;
    try {
      const condition = breaksRule(selection.rule, column, "value");
      // DuckDB reads the bounds only when it has a value to compare with them.
      const value = `TRY_CAST('${column.category === "time" ? "2000-01-01 00:00:00" : "0"}' AS ${column.type})`;
      await found.job.one(`SELECT ${condition} FROM (SELECT ${value} AS value)`);
    } catch (error) {
      problems.set(field, [{ field, message: faultOf(error).message }]);
    }
  }
  return [...problems.values()].flat();
}
