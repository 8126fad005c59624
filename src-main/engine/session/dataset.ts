import type { Writable } from "node:stream";
import type { CheckResult, ChecksReport } from "../../../src-shared/schema/check-results.ts";
import type { Check } from "../../../src-shared/schema/checks.ts";
import type { Linkage, LinkageOptions } from "../../../src-shared/schema/linkage.ts";
import type { ReadOptions } from "../../../src-shared/schema/read-options.ts";
import type { Preview, ReadPlan } from "../../../src-shared/schema/read-plan.ts";
import type { Report } from "../../../src-shared/schema/report.ts";
import type {
  KeptRows,
  Row,
  RowFormat,
  RowsExported,
  RowsRequest,
  RowsView,
} from "../../../src-shared/schema/rows.ts";
import type { Setup } from "../../../src-shared/schema/setup.ts";
import type { TimeFormats } from "../../../src-shared/schema/time-setup.ts";
import { filterSettings } from "../../../src-shared/segments/time-filters.ts";
import { DEFAULT_SETTINGS } from "../store/settings.ts";
import { Database, type DatabaseOptions } from "../db/database.ts";
import { Job, type JobOptions } from "../db/job.ts";
import type { Linkages } from "../linkage/linkages.ts";
import { exportedRows } from "../rows/selection-query.ts";
import { releaseLocalCopy, withLocalCopy } from "../sources/remote/held-copies.ts";
import { agreeToWholeFetches } from "../sources/remote/whole-fetch.ts";
import type { Origin } from "../sources/source.ts";
import { DrillDown } from "./drill-down.ts";
import { RowSupply } from "./row-supply.ts";
import { Runs } from "./runs.ts";
import { shownSql } from "./shown-sql.ts";

export interface DatasetOptions extends DatabaseOptions {
  /** The bytes of rows that are kept between requests. */
  rowBudget?: number;
  /** "loaded" suits a one-shot command: it copies nothing extra, and keeps whatever a run had to load. */
  keep?: "rows" | "loaded";
  read?: ReadOptions;
  /** When set, an opening that must fetch a large object whole fails with `needs-fetch`, unless this many bytes cover it. */
  agreedBytes?: number;
}

export type RowsDestination = { path: string; replace: boolean } | { stream: Writable; format?: RowFormat };

/** The engine's front door: one source, its runs, and the rows behind them. */
export class Dataset {
  private readonly runs: Runs;
  private readonly drillDown: DrillDown;
  private linkages: Linkages | undefined;

  private constructor(
    private readonly database: Database,
    private readonly supply: RowSupply,
    /** The source's files, which no output may replace. */
    readonly paths: string[],
  ) {
    this.runs = new Runs(supply);
    this.drillDown = new DrillDown(supply);
  }

  /** Reads only schemas and first lines. */
  static async open(origin: Origin, options: DatasetOptions = {}, job?: JobOptions): Promise<Dataset> {
    const database = await Database.open(options);
    try {
      const budget = options.rowBudget ?? DEFAULT_SETTINGS.cacheBudget;
      const [rowBudget, copyBudget] = options.keep === "loaded" ? [Infinity, 0] : [budget, budget];
      const supply = new RowSupply(database, origin, rowBudget, copyBudget);
      const { agreedBytes } = options;
      if (agreedBytes !== undefined) agreeToWholeFetches(database, agreedBytes);
      const { source } = await supply.opened(new Job(database, job), options.read);
      // The yes was for the objects as they are now. One that changes is opened again, and needs its own.
      if (agreedBytes !== undefined) agreeToWholeFetches(database, 0);
      return new Dataset(database, supply, source.paths);
    } catch (error) {
      await database.close();
      throw error;
    }
  }

  async preview(read: ReadOptions | undefined, options?: JobOptions): Promise<Preview> {
    const job = this.job(options);
    const opened = await this.supply.current(job, read);
    const preview = await opened.preview(job);
    if (preview.totalRows !== null)
      this.supply.noteRowsInScope(opened.fingerprint, { read }, preview.totalRows);
    return preview;
  }

  async timeFormats(
    { read, column, custom }: { read?: ReadOptions; column: string; custom?: string },
    options?: JobOptions,
  ): Promise<TimeFormats> {
    const { fitFormats } = await import("../segments/fit-formats.ts");
    return fitFormats(this.job(options), await this.preview(read, options), column, custom);
  }

  async plan(setup: Setup, options?: JobOptions): Promise<ReadPlan> {
    return (await this.runs.prepare(this.job(options), setup)).plan;
  }

  run(setup: Setup, options?: JobOptions): Promise<Report> {
    return this.runs.run(this.job(options), setup);
  }

  /** What getting every row in a setup's scope would read. */
  async planEveryRow(setup: Setup, options?: JobOptions): Promise<ReadPlan> {
    const rows = { read: setup.read, scope: setup.scope, ...filterSettings(setup) };
    return (await this.runs.prepare(this.job(options), rows, false)).plan;
  }

  async linkage(setup: Setup, wanted: LinkageOptions = {}, options?: JobOptions): Promise<Linkage> {
    const { Linkages } = await import("../linkage/linkages.ts");
    this.linkages ??= new Linkages(this.supply, this.runs);
    return this.linkages.measure(this.job(options), setup, wanted);
  }

  /** Column intent and the named checks, on every row. It records nothing. */
  async check(setup: Setup, options?: JobOptions): Promise<ChecksReport> {
    const { runChecks } = await import("../checks/run-checks.ts");
    return runChecks(this.job(options), this.supply, setup);
  }

  /** One check on the rows that a run kept. */
  async countCheck(
    rows: Omit<RowsRequest, "selection">,
    check: Check,
    options?: JobOptions,
  ): Promise<CheckResult> {
    const job = this.job(options);
    const { countCheck } = await import("../checks/run-checks.ts");
    return countCheck(job, await this.drillDown.hold(job, rows), rows.setup, check);
  }

  async openRows(request: RowsRequest, options?: JobOptions): Promise<RowsView> {
    const job = this.job(options);
    await this.runs.assertFiltersRead(job, request.setup);
    return this.drillDown.open(job, request);
  }

  page(view: number, offset: number, limit: number, options?: JobOptions): Promise<Row[]> {
    return this.drillDown.page(this.job(options), view, offset, limit);
  }

  closeRows(view: number): Promise<void> {
    return this.drillDown.close(this.job(), view);
  }

  /** Reads nothing: the types come from the run that the request belongs to, or else from the first rows. */
  async rowsSql(request: RowsRequest, options?: JobOptions): Promise<string> {
    const job = this.job(options);
    const opened = await this.supply.opened(job, request.setup.read);
    const key = this.supply.key(request.fingerprint, request.setup);
    const { table, sampled } = await this.supply.outline(job, opened, key);
    return shownSql(opened.source, table, request, sampled);
  }

  async exportRows(request: RowsRequest, to: RowsDestination, options?: JobOptions): Promise<RowsExported> {
    const job = this.job(options);
    const { writeRows } = await import("../rows/export/write-rows.ts");
    const held = await this.drillDown.hold(job, request);
    try {
      job.startStage("Writing the rows", held.readsFrom !== null);
      return await writeRows(
        job,
        exportedRows(held.table, request),
        "path" in to ? { ...to, sources: this.paths } : to,
      );
    } finally {
      await held.done();
    }
  }

  /** The path of the source's only file, which is fetched first if it is remote. Undefined when it has several. */
  async onlyFile(read: ReadOptions | undefined, options?: JobOptions): Promise<string | undefined> {
    const job = this.job(options);
    const { paths, remote } = (await this.supply.current(job, read)).source;
    return paths.length === 1 ? (remote?.fetchOnly(job) ?? paths[0]) : undefined;
  }

  /** True once its database has ended on a fault of DuckDB's own. The source must then be opened again. */
  get isLost(): boolean {
    return this.database.isLost;
  }

  kept(): KeptRows | null {
    return withLocalCopy(this.database, this.supply.cache.kept());
  }

  async release(): Promise<void> {
    await this.supply.cache.release();
    await releaseLocalCopy(this.database);
  }

  close(): Promise<void> {
    return this.database.close();
  }

  private job(options?: JobOptions): Job {
    return new Job(this.database, options);
  }
}
