import { checkColumns } from "../../../src-shared/checks/fields.ts";
import { intentRules } from "../../../src-shared/checks/intent.ts";
import { ruleSelection } from "../../../src-shared/checks/rule-selection.ts";
import type { SetupProblem } from "../../../src-shared/schema/read-plan.ts";
import { breaksRule } from "../sql/rule-condition.ts";
import { provisional, tryCondition, unknownColumns, type Vetting } from "../table/vetting.ts";
import { faultOf } from "./fault-of.ts";

/** Faults of column intent, under the fields `key` and `columns.NAME`. */
export async function intentProblems(found: Vetting): Promise<SetupProblem[]> {
  const problems = new Map<string, SetupProblem[]>();
  for (const { field, check } of intentRules(found.setup)) {
    problems.set(field, unknownColumns(found, field, checkColumns(check)));
    const selection = ruleSelection(check, found.setup);
    if (selection?.type !== "breaks" || selection.rule.kind !== "range") continue;
    const column = await provisional(found, selection.column);
    if (column === undefined) continue;
    try {
      await tryCondition(found.job, breaksRule(selection.rule, column, "value"), column);
    } catch (error) {
      problems.set(field, [{ field, message: faultOf(error).message }]);
    }
  }
  return [...problems.values()].flat();
}
