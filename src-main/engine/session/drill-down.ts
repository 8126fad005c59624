import { AssayError } from "../../../src-shared/assay-error.ts";
import type { Row, RowsRequest, RowsView } from "../../../src-shared/schema/rows.ts";
import type { Setup } from "../../../src-shared/schema/setup.ts";
import { counted, formatBytes } from "../../../src-shared/wording/numbers.ts";
import type { Job } from "../db/job.ts";
import { copiedView, wholeView, type View } from "../rows/open-view.ts";
import { asWritten, plainColumn, type Table } from "../rows/table.ts";
import type { OpenedSource } from "./opened-source.ts";
import type { Lease } from "./row-cache.ts";
import type { RowSupply } from "./row-supply.ts";
import { activeFilters, scopeCondition } from "./scope.ts";

/** The rows behind a request, typed, until `done` is called. */
export interface Held extends Lease {
  table: Table;
  /** Set when queries go to the files, which must then be checked for change. */
  readsFrom: OpenedSource | null;
}

/** The open views of a dataset's rows. */
export class DrillDown {
  private readonly views = new Map<number, { view: View; held: Held }>();
  private lastId = 0;

  constructor(private readonly supply: RowSupply) {}

  /** Exactly the rows that were counted: kept ones, or with leave to read, those of an unchanged source. */
  async hold(job: Job, request: Omit<RowsRequest, "selection"> & Partial<RowsRequest>): Promise<Held> {
    const { fingerprint } = request;
    const setup = rowsSetup(request.setup);
    if (request.selection?.type === "all" && this.isBrowsingFiltered(fingerprint, setup))
      return this.holdFiltered(job, request);
    let lease = this.supply.cache.lease(this.supply.key(fingerprint, setup));
    let readsFrom: OpenedSource | null = null;
    if (lease === undefined) {
      const opened = await this.unchangedSource(job, request);
      if (!request.allowRead) throw this.needsRead(opened, setup);
      lease = await this.supply.lease(job, opened, setup);
      if (!lease.rows.inMemory) readsFrom = opened;
    }
    try {
      const held = { ...lease, readsFrom, table: await this.supply.table(job, lease.rows) };
      if (request.selection?.type === "totals-row") return { ...held, table: asWritten(held.table) };
      if (request.selection?.type !== "query") return held;
      const { holdQueryRows } = await import("../checks/query-rows.ts");
      return await holdQueryRows(job, held, setup, request.selection.query);
    } catch (error) {
      await lease.done();
      throw error;
    }
  }

  async open(job: Job, request: RowsRequest): Promise<RowsView> {
    const held = await this.hold(job, request);
    const { table, rows } = held;
    const { selection, sort } = request;
    let view: View | undefined;
    try {
      job.startStage("Finding the rows", held.readsFrom !== null);
      const everything = selection.type === "all" && !selection.columns && !sort && rows.unbroken;
      view = everything ? wholeView(table, rows.count) : await copiedView(job, table, request);
      await held.readsFrom?.assertUnchanged();
    } catch (error) {
      await job.drop(view?.copy ? [view.copy] : []);
      await held.done();
      throw error;
    }
    if (selection.type === "all" && !request.setup.sample)
      this.supply.noteRowsInScope(request.fingerprint, request.setup, view.total);
    this.views.set(++this.lastId, { view, held });
    return { id: this.lastId, total: view.total, columns: table.columns.map(plainColumn) };
  }

  async page(job: Job, id: number, offset: number, limit: number): Promise<Row[]> {
    const open = this.views.get(id);
    if (open === undefined)
      throw new AssayError("bad-request", "These rows are no longer open. Open them again.");
    if (open.view.copy === null) await open.held.readsFrom?.assertInPlace();
    return open.view.page(job, offset, limit);
  }

  async close(job: Job, id: number): Promise<void> {
    const open = this.views.get(id);
    this.views.delete(id);
    await job.drop(open?.view.copy ? [open.view.copy] : []);
    await open?.held.done();
  }

  /** Filters that no run has read with, as on the Rows page. */
  private isBrowsingFiltered(fingerprint: string, setup: Setup): boolean {
    const plain = !setup.sample && !setup.scope && activeFilters(setup).length > 0;
    return plain && !this.supply.wasRead(this.supply.key(fingerprint, setup));
  }

  /** Filters the whole source's rows, so that trying one filter after another reads them once. */
  private async holdFiltered(job: Job, request: Omit<RowsRequest, "selection">): Promise<Held> {
    const { setup } = request;
    const held = await this.hold(job, { ...request, setup: { ...setup, filters: undefined } });
    const stored = `(FROM ${held.table.stored} WHERE ${scopeCondition(setup, held.table.columns) ?? "true"})`;
    return { ...held, rows: { ...held.rows, unbroken: false }, table: { ...held.table, stored } };
  }

  private async unchangedSource(
    job: Job,
    { setup, fingerprint }: Omit<RowsRequest, "selection">,
  ): Promise<OpenedSource> {
    const opened = await this.supply.current(job, setup.read);
    await opened.assertUnchanged();
    if (opened.fingerprint === fingerprint) return opened;
    throw new AssayError(
      "source-changed",
      `${opened.source.description.name} has changed since these rows were counted, and they were not kept. Run again to check it as it is now.`,
    );
  }

  private needsRead(opened: OpenedSource, setup: Setup): AssayError {
    const { files, fileCount, bytes } = this.supply.steps(opened, setup);
    const fetch = opened.source.remote?.plan(files);
    const cost = fetch?.objects
      ? `fetches ${counted(fetch.objects, "object")} (${formatBytes(fetch.bytes)})`
      : `reads ${counted(fileCount, "file")} (${formatBytes(bytes)})`;
    return new AssayError("needs-read", `These rows are not kept. Getting them ${cost}.`);
  }
}

/** A metadata-only report counts over every row, whatever its sample says. */
export function rowsSetup(setup: Setup): Setup {
  return setup.values === "metadata" ? { ...setup, sample: undefined } : setup;
}
