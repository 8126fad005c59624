import { AssayError } from "../../../src-shared/assay-error.ts";
import type { ReadOptions } from "../../../src-shared/schema/read-options.ts";
import type { Preview } from "../../../src-shared/schema/read-plan.ts";
import type { Job } from "../db/job.ts";
import { quoteName } from "../db/sql.ts";
import { typeColumns, type StoredRows } from "../measure/frequencies.ts";
import { wholeView } from "../rows/open-view.ts";
import { plainColumn, tableColumn, type TableColumn } from "../rows/table.ts";
import { openSource } from "../sources/open-source.ts";
import { damaged, isDamagedPage } from "../sources/source-errors.ts";
import type { Origin, Source, SourceRows } from "../sources/source.ts";

const PREVIEW_ROWS = 100;

/** A source under one set of read options, with its first rows once they have been asked for. */
export class OpenedSource {
  private head: { preview: Preview; columns: TableColumn[] } | undefined;

  private constructor(
    readonly source: Source,
    private readonly readOptions: ReadOptions,
  ) {}

  static async open(job: Job, origin: Origin, read: ReadOptions = {}): Promise<OpenedSource> {
    job.startStage("Opening", true);
    const source = Array.isArray(origin) ? openSource(job, origin, read) : origin(job, read);
    return new OpenedSource(await source, read);
  }

  get fingerprint(): string {
    return this.source.description.fingerprint;
  }

  async preview(job: Job): Promise<Preview> {
    // Remote rows may have arrived since.
    if (this.source.remote && this.head?.preview.rows.length === 0) this.head = undefined;
    return (this.head ??= await this.readHead(job)).preview;
  }

  /** A column with its provisional type. */
  async typed(job: Job, name: string): Promise<TableColumn | undefined> {
    const stored = this.source.columns.find((column) => column.name === name);
    if (stored?.typing === "none") return tableColumn(stored, null);
    return (this.head ??= await this.readHead(job)).columns.find((column) => column.name === name);
  }

  /** Refuses to go on with files that are no longer the ones that were counted. */
  async assertUnchanged(): Promise<void> {
    // Each fetch checks the object's version, and a copy never changes.
    if (this.source.remote) return;
    const now = await this.source.currentFingerprint();
    if (now === this.fingerprint) return;
    const { name } = this.source.description;
    throw new AssayError(
      "source-changed",
      now === null
        ? `${name} is no longer there, and its rows were not kept. Put it back, or open another file.`
        : `${name} has changed since it was read. Run again to check it as it is now.`,
    );
  }

  /** For a view that queries the files where they lie. */
  async assertInPlace(): Promise<void> {
    if (this.source.remote?.isReleased())
      throw new AssayError("bad-request", "The local copy of these rows was released. Open them again.");
    await this.assertUnchanged();
  }

  private async readHead(job: Job): Promise<{ preview: Preview; columns: TableColumn[] }> {
    const { description, footers, remote } = this.source;
    const found = await (remote?.firstRows(job, PREVIEW_ROWS) ??
      this.source.read(job, { limit: PREVIEW_ROWS }));
    try {
      const { stored, unreadable } = await withoutDamage(job, found);
      const head: StoredRows = {
        stored,
        readOptions: this.readOptions,
        read: description.read,
        readings: new Map(),
      };
      const columns = await typeColumns(job, { ...head, count: found.rowCount }, found.columns);
      const view = wholeView({ stored, columns, malformed: found.malformed, totals: null }, found.rowCount);
      const stated = description.files.map(({ rows }) => rows);
      const statedRows = stated.includes(null)
        ? null
        : stated.reduce<number>((sum, rows) => sum + (rows ?? 0), 0);
      const preview: Preview = {
        source: description,
        columns: columns.map((column) => ({
          ...plainColumn(column),
          provisional: column.reading !== null && !found.complete,
          ...(unreadable.includes(column.name) && { damaged: true }),
          read: column.reading && {
            format: column.reading.format,
            missingMarkers: column.reading.missingMarkers,
          },
        })),
        rows: await view.page(job, 0, PREVIEW_ROWS),
        totalRows: found.complete ? found.rowCount : statedRows,
        hasFooters: footers !== null,
      };
      return { preview, columns };
    } catch (error) {
      await this.assertUnchanged();
      throw isDamagedPage(error) ? damaged(description.name, "Parquet", error) : error;
    } finally {
      await job.drop(found.tables);
    }
  }
}

/** The rows, with nothing in the columns whose pages cannot be decoded. It fails when no column can. */
async function withoutDamage(
  job: Job,
  { relation, columns, loaded }: SourceRows,
): Promise<{ stored: string; unreadable: string[] }> {
  const decodes = (names: string[]): Promise<boolean> =>
    job.one(`SELECT max(hash(${names.map(quoteName).join(", ")})) FROM ${relation}`).then(
      () => true,
      (error: unknown) => {
        if (!isDamagedPage(error)) throw error;
        return false;
      },
    );
  const names = columns.map(({ name }) => name);
  const unreadable: string[] = [];
  if (!loaded && !(await decodes(names)))
    for (const name of names) if (!(await decodes([name]))) unreadable.push(name);
  if (unreadable.length === 0 || unreadable.length === names.length)
    return { stored: relation, unreadable: [] };
  const emptied = columns
    .filter(({ name }) => unreadable.includes(name))
    .map(({ name, type }) => `NULL::${type} AS ${quoteName(name)}`);
  return { stored: `(SELECT * REPLACE (${emptied.join(", ")}) FROM ${relation})`, unreadable };
}
