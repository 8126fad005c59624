import type { KeptRows } from "../../../src-shared/schema/rows.ts";
import type { Job } from "../db/job.ts";
import { fixedBytes, measureBytes } from "./row-size.ts";
import type { Table } from "./table.ts";

interface Entry {
  table: Table;
  /** Null when the rows are not kept, and go as soon as nothing uses them. */
  keptBytes: number | null;
  users: number;
}

/** Rows in use. They stay until `done` is called, whatever the cache evicts. */
export interface Lease {
  table: Table;
  done(): Promise<void>;
}

/** Rows that runs have read, kept within a budget; the least recently used go first. */
export class RowCache {
  // A Map keeps the order of insertion, which is made the order of use.
  private readonly entries = new Map<string, Entry>();

  constructor(
    private readonly housekeeping: Job,
    private readonly budget: number,
  ) {}

  /** The rows for this key, if they can be used without a read. */
  peek(key: string): Table | undefined {
    const table = this.entries.get(key)?.table;
    return table?.inMemory ? table : undefined;
  }

  lease(key: string): Lease | undefined {
    const entry = this.entries.get(key);
    if (!entry?.table.inMemory) return undefined;
    this.entries.delete(key);
    this.entries.set(key, entry);
    return this.use(key, entry);
  }

  /** Takes over rows just read, and keeps them if they fit. */
  async add(key: string, table: Table): Promise<Lease> {
    const entry: Entry = { table, keptBytes: null, users: 0 };
    const lease = this.use(key, entry);
    entry.keptBytes = await this.bytesIfFitting(table);
    await this.evict(key);
    this.entries.set(key, entry);
    for (const [oldest, { keptBytes }] of this.entries) {
      if ((this.kept()?.bytes ?? 0) <= this.budget) break;
      if (keptBytes !== null) await this.evict(oldest);
    }
    return lease;
  }

  kept(): KeptRows | null {
    const kept = [...this.entries.values()].filter(({ keptBytes }) => keptBytes !== null);
    if (kept.length === 0) return null;
    return {
      rows: kept.reduce((sum, { table }) => sum + table.count, 0),
      bytes: kept.reduce((sum, { keptBytes }) => sum + (keptBytes ?? 0), 0),
    };
  }

  async release(): Promise<void> {
    for (const key of [...this.entries.keys()]) await this.evict(key);
  }

  async evict(key: string): Promise<void> {
    const entry = this.entries.get(key);
    if (entry === undefined) return;
    this.entries.delete(key);
    entry.keptBytes = null;
    if (entry.users === 0) await entry.table.scratch.close();
  }

  private use(key: string, entry: Entry): Lease {
    entry.users++;
    return {
      table: entry.table,
      done: async (): Promise<void> => {
        if (--entry.users > 0 || entry.keptBytes !== null) return;
        if (this.entries.get(key) === entry) this.entries.delete(key);
        await entry.table.scratch.close();
      },
    };
  }

  private async bytesIfFitting({ inMemory, stored, columns, count }: Table): Promise<number | null> {
    const least = fixedBytes(columns, count);
    if (!inMemory || least > this.budget) return null;
    if (this.budget === Infinity) return least;
    const bytes = await measureBytes(this.housekeeping, stored, columns, count);
    return bytes <= this.budget ? bytes : null;
  }
}
