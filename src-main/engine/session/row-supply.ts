import type { ReadOptions } from "../../../src-shared/schema/read-options.ts";
import type { Setup } from "../../../src-shared/schema/setup.ts";
import { Job } from "../db/job.ts";
import type { Database } from "../db/database.ts";
import { typeColumns } from "../measure/frequencies.ts";
import { tableColumn, type Table, type TableColumn } from "../rows/table.ts";
import type { Origin } from "../sources/source.ts";
import { OpenedSource } from "./opened-source.ts";
import { nothingLearnt, readRows, type RowsRead } from "./read-rows.ts";
import { readSteps, type ReadSteps } from "./read-steps.ts";
import { RowCache, type Lease } from "./row-cache.ts";
import { canonical, rowsKey, scopeKey } from "./setup-keys.ts";

/** Gets a setup's rows: from the cache where they are kept, and otherwise by one read of the source. */
export class RowSupply {
  readonly cache: RowCache;
  private readonly sources = new Map<string, OpenedSource>();
  private readonly rowsInScopes = new Map<string, number>();
  /** What each read found about its columns is small, so it outlives the rows. */
  private readonly pastReads = new Map<string, RowsRead>();
  private reading: Promise<unknown> = Promise.resolve();

  constructor(
    database: Database,
    private readonly origin: Origin,
    rowBudget: number,
    private readonly copyBudget: number,
  ) {
    this.cache = new RowCache(new Job(database), rowBudget);
  }

  /** The source as it was when it was last opened with these options. */
  async opened(job: Job, read: ReadOptions | undefined): Promise<OpenedSource> {
    return this.sources.get(canonical(read ?? {})) ?? this.open(job, read);
  }

  /** The source as it is now. One that is gone stays as it was, since its kept rows still serve. */
  async current(job: Job, read: ReadOptions | undefined): Promise<OpenedSource> {
    const known = this.sources.get(canonical(read ?? {}));
    const now = await known?.source.currentFingerprint();
    return known && (now === null || now === known.fingerprint) ? known : this.open(job, read);
  }

  steps({ source }: OpenedSource, setup: Setup): ReadSteps {
    const steps = readSteps(source, setup, this.copyBudget);
    if (steps.knownRows !== null)
      this.noteRowsInScope(source.description.fingerprint, setup, steps.knownRows);
    return steps;
  }

  rowsInScope(fingerprint: string, setup: Setup): number | undefined {
    return this.rowsInScopes.get(scopeKey(fingerprint, setup));
  }

  noteRowsInScope(fingerprint: string, setup: Setup, rows: number): void {
    this.rowsInScopes.set(scopeKey(fingerprint, setup), rows);
  }

  key(fingerprint: string, setup: Setup): string {
    return rowsKey(fingerprint, setup, this.rowsInScope(fingerprint, setup));
  }

  wasRead(key: string): boolean {
    return this.pastReads.has(key);
  }

  /** Reads take turns, so that two requests for the same rows read them once. */
  lease(job: Job, opened: OpenedSource, setup: Setup): Promise<Lease> {
    const kept = (): Lease | undefined => this.cache.lease(this.key(opened.fingerprint, setup));
    const lease = kept();
    if (lease) return Promise.resolve(lease);
    const turn = this.reading.then(() => kept() ?? this.read(job, opened, setup));
    this.reading = turn.catch(() => undefined);
    return turn;
  }

  /** The rows with every column typed. */
  async table(job: Job, rows: RowsRead): Promise<Table> {
    const readable = rows.columns.filter(({ name }) => !rows.unreadable.has(name));
    const columns = await typeColumns(job, rows, readable);
    return { stored: rows.stored, columns, malformed: rows.malformed, totals: rows.totals };
  }

  /** The rows' columns and types without the rows: enough to write SQL for them. */
  async outline(job: Job, opened: OpenedSource, key: string): Promise<{ table: Table; sampled: boolean }> {
    const outline = this.pastReads.get(key);
    const { readings, unreadable } = outline ?? nothingLearnt();
    const readable = (outline ?? opened.source).columns.filter(({ name }) => !unreadable.has(name));
    const columns: TableColumn[] = [];
    for (const stored of readable) {
      const provisional = readings.has(stored.name) ? undefined : await opened.typed(job, stored.name);
      columns.push(provisional ?? tableColumn(stored, readings.get(stored.name) ?? null));
    }
    const { malformed = null, totals = null, precision } = outline ?? {};
    return { table: { stored: "data", columns, malformed, totals }, sampled: precision === "sampled" };
  }

  private async open(job: Job, read: ReadOptions | undefined): Promise<OpenedSource> {
    const opened = await OpenedSource.open(job, this.origin, read);
    this.sources.set(canonical(read ?? {}), opened);
    return opened;
  }

  private async read(job: Job, opened: OpenedSource, setup: Setup): Promise<Lease> {
    const { fingerprint, source } = opened;
    job.stopIfCancelled();
    await opened.assertUnchanged();
    const learnt = this.pastReads.get(this.key(fingerprint, setup)) ?? nothingLearnt();
    let rows: RowsRead | undefined;
    try {
      rows = await readRows(job, source, setup, this.steps(opened, setup), learnt);
      await opened.assertUnchanged();
    } catch (error) {
      await job.drop(rows?.tables ?? []);
      // A file that changes under a read fails in many ways, and the change is the cause to tell.
      await opened.assertUnchanged();
      throw error;
    }
    if (rows.total !== null) this.noteRowsInScope(fingerprint, setup, rows.total);
    const key = this.key(fingerprint, setup);
    this.pastReads.set(key, rows);
    return this.cache.add(key, rows);
  }
}
