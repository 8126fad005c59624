import { otherLocations } from "../../../src-shared/checks/other-tables.ts";
import { fixesFor } from "../../../src-shared/clean/fixes.ts";
import type { CleaningSelection } from "../../../src-shared/schema/clean-selection.ts";
import type { ChangeList, CleanedCopy, CleaningSummary, Fix } from "../../../src-shared/schema/cleaning.ts";
import type { Finding } from "../../../src-shared/schema/finding.ts";
import type { Setup } from "../../../src-shared/schema/setup.ts";
import { Cleanings } from "../clean/cleanings.ts";
import { copyFormatOf } from "../clean/copy/copy-format.ts";
import { assertCopyTargets, writeCopy, type CopyTargets } from "../clean/copy/write-copy.ts";
import { learnAbout } from "../clean/learn.ts";
import { listChanges, selectCleaned, type ChangesRequest } from "../clean/list-changes.ts";
import type { Database } from "../db/database.ts";
import { Job, type JobOptions } from "../db/job.ts";
import type { Source } from "../sources/source.ts";
import type { CompiledSelection } from "../sql/compiled-selection.ts";
import type { RowSupply } from "../table/row-supply.ts";

/** A dataset's recipes. Every method reads every row, whatever the setup's sample, scope and filters say. */
export class Cleaner {
  private readonly cleanings: Cleanings;

  constructor(
    private readonly database: Database,
    private readonly supply: RowSupply,
  ) {
    this.cleanings = new Cleanings(supply);
  }

  /** The steps that fix a finding; none when no right value is likely. */
  fixes({ read }: Setup, finding: Finding, options?: JobOptions): Promise<Fix[]> {
    return this.request(options, async (job) => {
      const lease = await this.supply.lease(
        job,
        this.supply.order(await this.supply.current(job, read), { read }),
      );
      job.startStage("Finding the fixes", !lease.table.inMemory);
      return fixesFor(finding, await learnAbout(job, lease.table, finding).finally(() => lease.done()));
    });
  }

  summary(setup: Setup, options?: JobOptions): Promise<CleaningSummary> {
    return this.request(options, (job) =>
      this.cleanings.use(job, setup, ({ summary }) => Promise.resolve(summary)),
    );
  }

  changes(setup: Setup, request: ChangesRequest, options?: JobOptions): Promise<ChangeList> {
    return this.request(options, (job) =>
      this.cleanings.use(job, setup, (cleaning) => listChanges(job, cleaning, request)),
    );
  }

  write(setup: Setup, targets: CopyTargets, options?: JobOptions): Promise<CleanedCopy> {
    return this.request(options, async (job) => {
      const { source } = await this.supply.current(job, setup.read);
      const to = {
        ...targets,
        sources: [...source.paths, ...otherLocations(setup), ...(targets.sources ?? [])],
      };
      await assertCopyTargets(to);
      copyFormatOf(source.description, to.path);
      return this.cleanings.use(job, setup, (cleaning) => writeCopy(job, cleaning, to));
    });
  }

  source(setup: Setup, options?: JobOptions): Promise<Source> {
    return this.request(options, (job) => this.cleanings.source(job, setup));
  }

  /** For the drill-down. The tables that it reads are in the job's scratch. */
  select(job: Job, setup: Setup, selection: CleaningSelection): Promise<CompiledSelection> {
    return this.cleanings.use(job, setup, (cleaning) => selectCleaned(job, cleaning, selection));
  }

  release(): Promise<void> {
    return this.cleanings.release();
  }

  private request<T>(options: JobOptions | undefined, work: (job: Job) => Promise<T>): Promise<T> {
    return new Job(this.database, options).scoped(work);
  }
}
