import { severityOf, tolerates } from "../../../src-shared/checks/check-types.ts";
import type { CheckResult } from "../../../src-shared/schema/check-results.ts";
import type { Check } from "../../../src-shared/schema/checks.ts";
import { mapFewAtOnce } from "../db/all-settled.ts";
import { CheckFault, faultOf } from "./check-fault.ts";
import { compileCheck, type Checking, type CompiledCheck } from "./compile-check.ts";
import { countFailures, type Counted } from "./count-failures.ts";
import { observeFreshness, observeRowCount, observeSchema, type Observation } from "./observe.ts";

/** One result for each check, in order. One that is broken does not stop the others. */
export async function judgeChecks(checking: Checking, checks: readonly Check[]): Promise<CheckResult[]> {
  const steps = await mapFewAtOnce(checks, (check) =>
    begin(checking, check).then(
      (step) => ("count" in step ? step : resultOf(check, step)),
      (error: unknown) => faultedResult(check, faultOf(error)),
    ),
  );
  const counts = await countFailures(
    checking.job,
    steps.filter((step) => "count" in step),
  );
  return steps.map((step) =>
    "count" in step
      ? countedResult(step, counts.get(step) as Counted, checking.tables.data.rows.count)
      : step,
  );
}

async function begin(checking: Checking, check: Check): Promise<Observation | CompiledCheck> {
  if (check.type === "row_count") return observeRowCount(checking, check);
  if (checking.tables.data.rows.count === 0)
    throw new CheckFault(
      "The table has no rows.",
      "Check the load that writes it. A row_count check can make this a failure.",
      "skipped",
    );
  if (check.type === "schema") return observeSchema(checking, check);
  if (check.type === "freshness") return observeFreshness(checking, check);
  return compileCheck(checking, check);
}

function countedResult(
  { check, query, selection, needs }: CompiledCheck,
  counted: Counted,
  rows: number,
): CheckResult {
  const shown = { query, tables: [...needs.keys()].map(({ name }) => name) };
  if (counted instanceof CheckFault) return { ...faultedResult(check, counted), ...shown };
  const [failedRows, judgedRows] = [counted.failed, counted.judged ?? rows];
  const state = tolerates(check, failedRows, judgedRows) ? "passed" : "failed";
  return resultOf(check, { ...shown, state, failedRows, judgedRows, selection });
}

export function faultedResult(check: Check, { state, reason, remedy }: CheckFault): CheckResult {
  return resultOf(check, { state, error: reason, remedy });
}

function resultOf(check: Check, found: Pick<CheckResult, "state"> & Partial<CheckResult>): CheckResult {
  const { state, ...rest } = found;
  return {
    ...{ name: check.name, type: check.type, severity: severityOf(check), state },
    ...{ failedRows: null, judgedRows: null, observed: null, detail: null, error: null, remedy: null },
    ...{ query: null, tables: [], config: check, selection: null },
    ...rest,
  };
}
