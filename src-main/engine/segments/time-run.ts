import type { ReadPass, ReadPlan, SetupProblem } from "../../../src-shared/schema/read-plan.ts";
import type { Report } from "../../../src-shared/schema/report.ts";
import type { Setup } from "../../../src-shared/schema/setup.ts";
import { restate } from "../../../src-shared/segments/compare-segments.ts";
import { baselineOf, grainColumn, intervalPairs } from "../../../src-shared/segments/time-setup.ts";
import { AssayError } from "../../../src-shared/assay-error.ts";
import { formatBytes, listed } from "../../../src-shared/wording/numbers.ts";
import { streams } from "../session/fetch-summary.ts";
import type { RowsRead } from "../session/read-rows.ts";
import type { ReadSteps } from "../session/read-steps.ts";
import { activeFilters } from "../session/scope.ts";
import type { Source } from "../sources/source.ts";
import { evidentCounts, needsCount } from "./segment-totals.ts";

export { reportOverTime } from "./report-over-time.ts";

// A rough rate, which only sizes the wait that the app announces.
const COUNTED_BYTES_PER_SECOND = 120e6;

export interface TimePlanning {
  source: Source;
  setup: Setup;
  steps: ReadSteps;
  kept: RowsRead | undefined;
  cached: Report | undefined;
}

/** The plan with the reads that segments and intervals add. */
export function planOverTime(plan: ReadPlan, planning: TimePlanning): ReadPlan {
  const { source, setup, steps, cached } = planning;
  if (cached) return { ...plan, problems: [...plan.problems, ...baselineProblems(cached, setup)] };
  if (plan.problems.length > 0) return plan;
  const column = grainColumn(setup.grain);
  const fetch = source.remote?.plan(steps.files);
  const loads = source.loads || streams(fetch);
  const pass = (purpose: string, reason: string, columns: number): ReadPass => {
    const share = loads ? 1 : Math.min(1, (columns + activeFilters(setup).length) / source.columns.length);
    return { purpose, reason, files: steps.fileCount, bytes: Math.round(steps.bytes * share) };
  };
  const only = loads
    ? "The files can only be read whole."
    : column === undefined
      ? ""
      : `Only ${column} is needed.`;
  const count = pass(
    "Count the grain's column",
    `Each segment's total rows are exact. ${only}`.trim(),
    column === undefined ? 0 : 1,
  );

  if (countsAgain(plan, planning)) {
    const summary =
      plan.action === "kept-rows"
        ? `A count of the grain's column (${formatBytes(count.bytes)}). The sample is already kept.${fetch?.objects ? ` Counting fetches ${formatBytes(fetch.bytes)}.` : ""}`
        : `${plan.summary} Then a count of the grain's column.`;
    const estimatedSeconds = plan.estimatedSeconds + count.bytes / COUNTED_BYTES_PER_SECOND;
    return { ...plan, summary, estimatedSeconds, passes: [...plan.passes, count] };
  }
  if (plan.action !== "every-row" || loads || steps.copies) return plan;
  const fetches = fetch?.objects ? 1 : 0;
  const passes = [
    ...plan.passes.slice(0, fetches),
    ...(setup.grain ? [count] : []),
    ...plan.passes.slice(fetches),
    ...intervalPairs(setup).map(([start, end]) =>
      pass(
        `Measure ${start} to ${end}`,
        "Only its two ends and the grain's column are read.",
        column === undefined ? 2 : 3,
      ),
    ),
  ];
  return {
    ...plan,
    passes,
    summary: plan.summary.replace(/\d+(?= passes)/, (count) =>
      String(Number(count) + passes.length - plan.passes.length),
    ),
  };
}

function countsAgain({ action }: ReadPlan, { source, setup, steps, kept }: TimePlanning): boolean {
  if (setup.grain === undefined) return false;
  if (action === "kept-rows") return kept !== undefined && needsCount(source, setup, setup.grain, kept);
  const evident = evidentCounts(source, setup, { total: steps.knownRows, totals: null });
  return action === "sample" && !steps.countsWhileSampling && evident === undefined;
}

/** Compares the segments and finds the gaps, which the report's own counts are enough for. */
export function concluded(report: Report, setup: Setup): Report {
  const [problem] = baselineProblems(report, setup);
  if (problem) throw new AssayError("bad-setup", problem.message);
  return restate(report, setup);
}

function baselineProblems({ segments }: Report, setup: Setup): SetupProblem[] {
  const baseline = baselineOf(setup);
  const labels = segments.map(({ label }) => label);
  if (baseline === undefined || labels.length === 0 || labels.includes(baseline)) return [];
  return [
    {
      field: "compare",
      message: `No segment has the baseline's label, "${baseline}". They are ${listed(labels)}.`,
    },
  ];
}
