import { existsSync } from "node:fs";
import { AssayError } from "../../../src-shared/assay-error.ts";
import { CheckFault } from "../../../src-shared/checks/check-fault.ts";
import type { Setup } from "../../../src-shared/schema/setup.ts";
import { listed } from "../../../src-shared/wording/numbers.ts";
import { mapFewAtOnce } from "../db/all-settled.ts";
import type { Job } from "../db/job.ts";
import { typeColumn } from "../measure/frequencies.ts";
import { typedRelation, type TableColumn } from "../rows/table.ts";
import type { RowsRead } from "../session/read-rows.ts";
import type { Lease } from "../session/row-cache.ts";
import { RowSupply } from "../session/row-supply.ts";
import { isPattern } from "../sources/locations/match-pattern.ts";

export const DATA = "data";

/** Rows that checks read. A column gets its type only when a check needs it, as that costs a pass over text. */
export class CheckedTable {
  private readonly typed = new Map<string, Promise<TableColumn>>();

  constructor(
    private readonly job: Job,
    readonly name: string,
    readonly rows: RowsRead,
    /** The files that its queries go to; none when the rows are in the database. */
    readonly paths: string[],
  ) {}

  get names(): string[] {
    return this.rows.columns.map(({ name }) => name);
  }

  async column(name: string): Promise<TableColumn> {
    const stored = this.rows.columns.find((column) => column.name === name);
    if (stored === undefined) {
      const place = this.name === DATA ? "" : ` in ${this.name}`;
      throw new CheckFault(
        `There is no column named "${name}"${place}.`,
        `Correct the name, or restore the column. The columns are ${listed(this.names, 12)}.`,
      );
    }
    const damage = this.rows.unreadable.get(name);
    if (damage !== undefined)
      throw new CheckFault(
        `The data could not be read: ${damage}.`,
        "Check that the file is whole, and run again.",
      );
    const column = this.typed.get(name) ?? typeColumn(this.job, this.rows, stored);
    this.typed.set(name, column);
    return column;
  }

  columns(names: readonly string[]): Promise<TableColumn[]> {
    return mapFewAtOnce(names, (name) => this.column(name));
  }

  /** These columns typed and in the table's order, with the row numbers. */
  async relation(names: ReadonlySet<string>): Promise<string> {
    const columns = await this.columns(this.names.filter((name) => names.has(name)));
    return typedRelation({ stored: this.rows.stored, columns });
  }
}

/** `data`, and the setup's named tables, each read once and only if a check asks for it. */
export class CheckedTables {
  private readonly opened = new Map<string, Promise<CheckedTable>>();
  private readonly leases: Lease[] = [];

  constructor(
    private readonly job: Job,
    readonly data: CheckedTable,
    private readonly paths: NonNullable<Setup["tables"]> = {},
  ) {}

  get names(): string[] {
    return Object.keys(this.paths);
  }

  get(name: string): Promise<CheckedTable> {
    if (name === DATA) return Promise.resolve(this.data);
    const table = this.opened.get(name) ?? this.read(name);
    this.opened.set(name, table);
    return table;
  }

  async close(): Promise<void> {
    for (const lease of this.leases.splice(0)) await lease.done();
  }

  private async read(name: string): Promise<CheckedTable> {
    const path = Object.hasOwn(this.paths, name) ? this.paths[name] : undefined;
    if (path === undefined)
      throw new CheckFault(`There is no table named "${name}".`, "Name its file under tables.");
    // A setup from someone else must not make Assay call an address with the user's credentials.
    if (path.includes("://"))
      throw new CheckFault(
        `The table ${name} is an address.`,
        "Download it, and name the copy under tables.",
      );
    if (!existsSync(path) && !isPattern(path))
      throw new CheckFault(
        `The table ${name} is gone: there is no ${path}.`,
        "Put it back, or correct its path under tables.",
        "skipped",
      );
    try {
      const supply = new RowSupply(this.job.database, [path], -1, 0);
      const opened = await supply.opened(this.job, undefined);
      const lease = await supply.lease(this.job, opened, {});
      this.leases.push(lease);
      return new CheckedTable(this.job, name, lease.rows, lease.rows.inMemory ? [] : opened.source.paths);
    } catch (error) {
      this.job.stopIfCancelled();
      if (!(error instanceof AssayError)) throw error;
      throw new CheckFault(
        `The table ${name} could not be read. ${error.message}`,
        "Mend its file, or name another.",
      );
    }
  }
}
