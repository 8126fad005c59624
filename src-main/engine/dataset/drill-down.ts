import { AssayError } from "../../../src-shared/assay-error.ts";
import { queryOf } from "../../../src-shared/checks/query-of.ts";
import type { Place, Row, RowsRequest, RowsView } from "../../../src-shared/schema/rows.ts";
import { counted, formatBytes } from "../../../src-shared/wording/numbers.ts";
import type { Job } from "../db/job.ts";
import type { Scratch } from "../db/scratch.ts";
import { copiedView, wholeView, type View } from "../rows/open-view.ts";
import { picksAside } from "../rows/selection-query.ts";
import { shownSql } from "../rows/shown-sql.ts";
import { comparedColumns } from "../sql/compile-selection.ts";
import type { SourceColumn } from "../sql/stored-column.ts";
import { tableColumn, type TableColumn, type TypedRows } from "../sql/typed-rows.ts";
import type { OpenedSource } from "../table/opened-source.ts";
import type { ReadSteps } from "../table/read-steps.ts";
import type { Lease } from "../table/row-cache.ts";
import type { RowSupply } from "../table/row-supply.ts";
import {
  activeFilters,
  comparedByFilters,
  filteringBy,
  rowsSetup,
  scopeFiltering,
  setAsideUncompared,
  type Uncompared,
} from "../table/scope.ts";
import { assertCurrent, placesOf, readableColumns, withColumns } from "../table/table.ts";
import { typedColumns } from "../typing/column-types.ts";

/** The rows behind a request, typed, until `done` is called. */
export interface Held extends Lease {
  rows: TypedRows;
  /** False when `rows` are only some of the table's. */
  isWhole: boolean;
  uncompared: Uncompared | null;
  /** Where some of `rows` stand, by their numbers. A sheet's places have the letters of `column`. */
  places: (job: Job, numbers: readonly number[], column?: string) => Promise<Place[]>;
}

/** The open views of a dataset's rows. */
export class DrillDown {
  private readonly views = new Map<number, { view: View; held: Held; scratch: Scratch }>();
  private lastId = 0;

  constructor(private readonly supply: RowSupply) {}

  /** Exactly the rows that were counted: kept ones, or with leave to read, those of an unchanged source. */
  async lease(job: Job, request: Omit<RowsRequest, "selection">): Promise<Lease> {
    const setup = rowsSetup(request.setup);
    const kept = this.supply.cache.lease(this.supply.key(request.fingerprint, setup));
    if (kept) return kept;
    const order = this.supply.order(await this.unchangedSource(job, request), setup);
    if (!request.allowRead) throw needsRead(order.steps);
    return this.supply.lease(job, order);
  }

  isKept({ fingerprint, setup }: Omit<RowsRequest, "selection">): boolean {
    return this.supply.cache.peek(this.supply.key(fingerprint, rowsSetup(setup))) !== undefined;
  }

  /** What it has to make is in the job's scratch. */
  async hold(job: Job, request: RowsRequest): Promise<Held> {
    const { setup, selection } = request;
    // Filters that no run has read with are tried on the whole source's rows, so that one after another reads them once.
    const browses = this.isBrowsingFiltered(request);
    const lease = await this.lease(
      job,
      browses ? { ...request, setup: { ...setup, filters: undefined } } : request,
    );
    const { table } = lease;
    try {
      const rows = withColumns(
        table,
        await typedColumns(job, table, readableColumns(table), comparedColumns(selection)),
      );
      const places: Held["places"] = (asking, numbers, column) =>
        placesOf(asking, table, numbers, { column, aside: picksAside(selection) });
      const held = { ...lease, rows, places, isWhole: table.unbroken, uncompared: table.uncompared };
      const query = queryOf(selection);
      if (query !== undefined) {
        const { queryRows } = await import("../checks/query-rows.ts");
        const selected = await queryRows(job, table, rows, rowsSetup(setup), query);
        return { ...held, rows: selected, places: selected.isResult ? refusePlaces : places };
      }
      if (!browses) return held;
      const filtering = await scopeFiltering(job, table, table.columns, setup);
      const uncompared = await setAsideUncompared(job, table.stored, filtering);
      const stored = `(FROM ${table.stored} WHERE ${filtering?.keeps ?? "true"})`;
      return {
        ...held,
        isWhole: false,
        uncompared,
        rows: { ...rows, stored, uncompared: uncompared?.table },
      };
    } catch (error) {
      await lease.done();
      throw error;
    }
  }

  open(requesting: Job, request: RowsRequest): Promise<RowsView> {
    const { selection, sort, fingerprint, setup } = request;
    return requesting.keeping(async (job) => {
      const held = await this.hold(job, request);
      const { table, rows, uncompared } = held;
      let view: View;
      try {
        job.startStage("Finding the rows", !table.inMemory);
        const everything = selection.type === "all" && !selection.columns && !sort && held.isWhole;
        view = everything ? wholeView(rows, table.count) : await copiedView(job, rows, request);
        await assertCurrent(table);
      } catch (error) {
        await held.done();
        throw error;
      }
      if (selection.type === "all" && !setup.sample)
        this.supply.noteRowsInScope(fingerprint, setup, view.total);
      this.views.set(++this.lastId, { view, held, scratch: job.scratch });
      const leftOut = selection.type === "all" &&
        uncompared && { rows: uncompared.rows, columns: uncompared.columns };
      return {
        id: this.lastId,
        total: view.total,
        columns: view.columns,
        ...(leftOut && { uncompared: leftOut }),
      };
    });
  }

  async page(
    job: Job,
    id: number,
    offset: number,
    limit: number,
    withPlaces: boolean = false,
  ): Promise<Row[]> {
    const open = this.views.get(id);
    if (open === undefined)
      throw new AssayError("bad-request", "These rows are no longer open. Open them again.");
    const { inMemory, opened } = open.held.table;
    if (!open.view.isCopy && !inMemory) await opened.assertInPlace();
    const rows = await open.view.page(job, offset, limit);
    if (!withPlaces || open.held.rows.isResult) return rows;
    const places = await open.held.places(
      job,
      rows.map(({ number }) => number),
    );
    return rows.map((row, at) => ({ ...row, place: places[at] }));
  }

  async close(id: number): Promise<void> {
    const open = this.views.get(id);
    this.views.delete(id);
    await open?.scratch.close();
    await open?.held.done();
  }

  /** Reads nothing: the types come from the read that the request belongs to, or else from the first rows. */
  async sql(job: Job, request: RowsRequest): Promise<string> {
    const { setup, fingerprint, selection } = request;
    const opened = await this.supply.opened(job, setup.read);
    const past = this.supply.pastRead(fingerprint, setup);
    const browsed = past ?? this.supply.pastRead(fingerprint, { ...setup, filters: undefined });
    const compared = [...comparedColumns(selection), ...comparedByFilters(setup)];
    const typed = async (stored: SourceColumn): Promise<TableColumn> => {
      const isCompared = compared.includes(stored.name);
      return (
        browsed?.types.known(stored, isCompared) ??
        (await opened.typed(job, stored.name, isCompared)) ??
        tableColumn(stored, null)
      );
    };
    const columns: TableColumn[] = [];
    for (const stored of browsed ? readableColumns(browsed) : opened.source.columns)
      columns.push(await typed(stored));
    const rows = past
      ? withColumns(past, columns)
      : { stored: "data", columns, missingInFiles: opened.source.structure.missingInFiles };
    const filtering = past ? past.filtering : filteringBy(columns, setup);
    return shownSql(opened.source, rows, request, { sampled: past?.precision === "sampled", filtering });
  }

  private isBrowsingFiltered({ fingerprint, setup, selection }: RowsRequest): boolean {
    const plain = !setup.sample && !setup.scope && activeFilters(setup).length > 0;
    return (
      plain && ["all", "uncompared"].includes(selection.type) && !this.supply.pastRead(fingerprint, setup)
    );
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
}

function refusePlaces(): never {
  throw new AssayError(
    "bad-request",
    "These rows are a query's result, so they have no place in the source. Ask for them without places.",
  );
}

function needsRead({ fetch, fileCount, bytes }: ReadSteps): AssayError {
  const cost = fetch?.objects
    ? `fetches ${counted(fetch.objects, "object")} (${formatBytes(fetch.bytes)})`
    : `reads ${counted(fileCount, "file")} (${formatBytes(bytes)})`;
  return new AssayError("needs-read", `These rows are not kept. Getting them ${cost}.`);
}
