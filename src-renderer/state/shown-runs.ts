import { settingChanges } from "../../src-shared/checks/changes.ts";
import { urgencyOf } from "../../src-shared/checks/health.ts";
import { withImplied } from "../../src-shared/checks/implied.ts";
import { allChecks, intentRules } from "../../src-shared/checks/intent.ts";
import type { CheckRun, ChecksReport, StoredResult } from "../../src-shared/schema/check-results.ts";
import type { Check } from "../../src-shared/schema/checks.ts";
import type { Setup } from "../../src-shared/schema/setup.ts";
import { formatMoment } from "../../src-shared/wording/times.ts";

export interface ShownRun extends Omit<CheckRun, "id" | "setupPath"> {
  /** Null for a run that is not in this setup's history. */
  id: string | null;
  /** Only the window's own last run has one, and with it the way to the failing rows. */
  report: ChecksReport | undefined;
}

/** One check's part in a run. */
export interface Outcome {
  run: ShownRun;
  result: StoredResult;
}

/** A check of today's setup, with its past. */
export interface CheckEntry {
  check: Check;
  /** Whether it comes from the key or a column's intent, which Setup's forms edit, or runs undeclared. */
  declaredAs: "key" | "column" | "default" | undefined;
  /** The newest first. */
  outcomes: Outcome[];
  /** Its result in the last run, unless it has been edited since. */
  current: StoredResult | undefined;
}

export function shownRuns(history: readonly CheckRun[], report: ChecksReport | undefined): ShownRun[] {
  const runs = history.map((run): ShownRun => ({
    ...run,
    report: run.startedAt === report?.startedAt ? report : undefined,
  }));
  if (report && !runs.some((run) => run.report))
    runs.push({ ...report, id: null, audit: null, queriesCleared: false, report });
  return runs.sort((a, b) => b.startedAt.localeCompare(a.startedAt));
}

/** A check's result in each run, followed back through renames: a name that has gone, on the same settings. */
function outcomesOf(check: Check, runs: readonly ShownRun[], names: ReadonlySet<string>): Outcome[] {
  let known = check;
  return runs.flatMap((run) => {
    const result =
      run.results.find(({ name }) => name === check.name) ??
      run.results.find(({ name }) => name === known.name) ??
      run.results.find(
        ({ name, config }) => !names.has(name) && isSame({ ...config, name: known.name }, known),
      );
    known = result?.config ?? known;
    return result ? [{ run, result }] : [];
  });
}

function isSame(before: Check, after: Check): boolean {
  return settingChanges(before, after).every(({ changed }) => !changed);
}

/** Those that failed come first. */
export function checkEntries(setup: Setup, runs: readonly ShownRun[]): CheckEntry[] {
  const rules = intentRules(setup);
  const latest = new Map(runs[0]?.results.map((result) => [result.name, result]));
  const declared = allChecks(setup);
  const shown = withImplied(declared).filter(({ name }, at) => at < declared.length || latest.has(name));
  const names = new Set(shown.map(({ name }) => name));
  const entries = shown.map((check, index): CheckEntry => {
    const last = latest.get(check.name);
    const rule = rules[index];
    return {
      check,
      declaredAs: index >= declared.length ? "default" : rule && (rule.field === "key" ? "key" : "column"),
      outcomes: outcomesOf(check, runs, names),
      current: last && isSame(last.config, check) ? last : undefined,
    };
  });
  // By the last run, so that a check keeps its place while it is being mended.
  const urgency = ({ check }: CheckEntry): number => urgencyOf(latest.get(check.name));
  return entries.sort((a, b) => urgency(a) - urgency(b));
}

export function runTime({ startedAt }: Pick<CheckRun, "startedAt">): string {
  return formatMoment(startedAt);
}

export function auditWords({ audit }: Pick<CheckRun, "audit">): string | undefined {
  return audit ? `Publish audit: ${audit.published ? "published" : "not published"}` : undefined;
}
