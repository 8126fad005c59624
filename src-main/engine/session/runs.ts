import { AssayError } from "../../../src-shared/assay-error.ts";
import { withAccepted } from "../../../src-shared/checks/accept.ts";
import type { ReadPlan, SetupProblem } from "../../../src-shared/schema/read-plan.ts";
import type { Report } from "../../../src-shared/schema/report.ts";
import type { Setup } from "../../../src-shared/schema/setup.ts";
import { filterSettings } from "../../../src-shared/segments/time-filters.ts";
import { usesTime } from "../../../src-shared/segments/time-setup.ts";
import type { Job } from "../db/job.ts";
import { reportOnFooters, reportOnRows } from "./make-report.ts";
import type { OpenedSource } from "./opened-source.ts";
import { planRead } from "./read-plan.ts";
import type { RowsRead } from "./read-rows.ts";
import type { ReadSteps } from "./read-steps.ts";
import { RefusedSetting } from "./refused-setting.ts";
import type { RowSupply } from "./row-supply.ts";
import { reportKey } from "./setup-keys.ts";
import { findSetupProblems } from "./setup-problems.ts";

const MOST_CACHED_REPORTS = 20;

interface Prepared {
  opened: OpenedSource;
  steps: ReadSteps;
  plan: ReadPlan;
  cached: Report | undefined;
}

/** Plans runs, executes their plans, and remembers their reports. */
export class Runs {
  private readonly reports = new Map<string, Report>();
  private readonly refusals = new Map<string, SetupProblem>();

  constructor(private readonly supply: RowSupply) {}

  /** Without `takesReport`, the plan is for the rows themselves, which a remembered report does not give. */
  async prepare(job: Job, setup: Setup, takesReport = true): Promise<Prepared> {
    const opened = await this.supply.current(job, setup.read);
    const steps = this.supply.steps(opened, setup);
    const rowsInScope = this.supply.rowsInScope(opened.fingerprint, setup);
    const key = this.supply.key(opened.fingerprint, setup);
    const cached = takesReport ? this.reports.get(reportKey(key, setup)) : undefined;
    const refusal = this.refusals.get(reportKey(key, setup));
    const kept = this.supply.cache.peek(key);
    const plan = planRead({
      ...{ source: opened.source, setup, steps, rowsInScope },
      problems: refusal ? [refusal] : await this.problems(job, opened, setup, rowsInScope),
      cachedReport: cached?.run,
      keptRows: kept,
    });
    const timed = (await overTime(setup))?.planOverTime(plan, {
      source: opened.source,
      setup,
      steps,
      kept,
      cached,
    });
    return { opened, steps, plan: timed ?? plan, cached };
  }

  async run(job: Job, setup: Setup): Promise<Report> {
    const started = new Date();
    const { opened, steps, plan, cached } = await this.prepare(job, setup);
    refuse(plan.problems);
    const time = await overTime(setup);
    if (cached) return withAccepted(time?.concluded(cached, setup) ?? { ...cached, setup });
    const key = (): string => reportKey(this.supply.key(opened.fingerprint, setup), setup);
    const report =
      plan.action === "footers"
        ? await reportOnFooters(job, opened.source, setup, steps, started)
        : await this.measure(job, opened, setup, started).catch((error: unknown) => {
            if (error instanceof RefusedSetting)
              this.refusals.set(key(), { field: error.field, message: error.message });
            throw error;
          });
    this.remember(key(), report);
    return withAccepted(time?.concluded(report, setup) ?? report);
  }

  /** Browsing takes filters that no run has checked. One that matches nothing is fine there. */
  async assertFiltersRead(job: Job, setup: Setup): Promise<void> {
    const { read, filters, scope } = setup;
    if (!filters?.length || scope?.unfiltered) return;
    refuse(
      await this.problems(
        job,
        await this.supply.opened(job, read),
        { read, ...filterSettings(setup) },
        undefined,
      ),
    );
  }

  private async measure(job: Job, opened: OpenedSource, setup: Setup, started: Date): Promise<Report> {
    const lease = await this.supply.lease(job, opened, setup);
    const { rows } = lease;
    try {
      if (rows.count === 0) refuse(await this.problems(job, opened, setup, 0));
      const reportOn = (read: RowsRead): Promise<Report> =>
        reportOnRows(job, opened.source, setup, read, started);
      const time = await overTime(setup);
      return await (time?.reportOverTime({ job, opened, setup, rows }, reportOn) ?? reportOn(rows));
    } finally {
      await lease.done();
      if (!rows.inMemory) await opened.assertUnchanged();
    }
  }

  private problems(
    job: Job,
    opened: OpenedSource,
    setup: Setup,
    rowsInScope: number | undefined,
  ): Promise<SetupProblem[]> {
    return findSetupProblems({
      job,
      source: opened.source,
      setup,
      rowsInScope,
      typed: (name) => opened.typed(job, name),
      preview: () => opened.preview(job),
    });
  }

  private remember(key: string, report: Report): void {
    this.reports.set(key, report);
    for (const oldest of this.reports.keys())
      if (this.reports.size > MOST_CACHED_REPORTS) this.reports.delete(oldest);
  }
}

async function overTime(setup: Setup): Promise<typeof import("../segments/time-run.ts") | undefined> {
  return usesTime(setup) ? import("../segments/time-run.ts") : undefined;
}

export function refuse(problems: SetupProblem[]): void {
  if (problems.length > 0)
    throw new AssayError("bad-setup", [...new Set(problems.map(({ message }) => message))].join(" "));
}
