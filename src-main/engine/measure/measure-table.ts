import { AssayError } from "../../../src-shared/assay-error.ts";
import type { ColumnProfile } from "../../../src-shared/schema/column-profile.ts";
import { allSettled } from "../db/all-settled.ts";
import { columnsCountable } from "../db/count-numbers.ts";
import type { Job } from "../db/job.ts";
import { mapByTable } from "../db/shared-tables.ts";
import { typedColumn } from "../db/types.ts";
import { isDamagedPage } from "../sources/source-errors.ts";
import type { SourceColumn } from "../sources/source.ts";
import { measureAcrossColumns, type AcrossColumns } from "./across-columns.ts";
import { groupColumn, keepColumn, type GroupedColumn, type StoredRows } from "./frequencies.ts";
import { measureColumn } from "./measure-column.ts";
import { emptyProfile, type MeasuredColumn } from "./measured-column.ts";
import { variedColumns } from "./varied.ts";

export interface RowsToMeasure extends StoredRows {
  /** The columns to measure. */
  chosen: SourceColumn[];
  hasEveryColumn: boolean;
  count: number;
  /** By column, why it cannot be read. Measuring adds those that it fails on. */
  unreadable: Map<string, string>;
  inMemory: boolean;
  /** Stands in for `groupColumn` and `keepColumn`, to take more from the same pass. */
  group?: (stored: SourceColumn, isVaried: boolean, tables: string[]) => Promise<GroupedColumn>;
}

export interface Measures extends AcrossColumns {
  /** One per chosen column, unavailable ones too. */
  profiles: ColumnProfile[];
  columns: MeasuredColumn[];
}

/** The tables that the measures rest on are added to `tables`, to drop once they are judged. */
export async function measureTable(job: Job, rows: RowsToMeasure, tables: string[]): Promise<Measures> {
  job.startStage("Measuring columns", !rows.inMemory);
  const readable = rows.chosen.filter(({ name }) => !rows.unreadable.has(name));
  const varied = await variedColumns(job, rows, readable);
  const measured = new Map<SourceColumn, MeasuredColumn>();
  let done = 0;
  async function measure(stored: SourceColumn): Promise<void> {
    try {
      const count = varied.has(stored) ? keepColumn : groupColumn;
      const column = await (rows.group?.(stored, varied.has(stored), tables) ??
        count(job, rows, stored, tables));
      measured.set(stored, await measureColumn(job, column, rows.count, tables));
    } catch (error) {
      rows.unreadable.set(stored.name, reasonUnavailable(error));
    } finally {
      job.advance(++done / readable.length);
    }
  }
  const grouped = readable.filter((stored) => !varied.has(stored));
  // Side by side, so that DuckDB has work while Node counts.
  await allSettled([
    mapByTable(rows, [...varied], measure, columnsCountable(job.database, rows.count)),
    mapByTable(rows, grouped, measure),
  ]);
  const profiles = rows.chosen.map(
    (stored) =>
      measured.get(stored)?.profile ?? {
        ...emptyProfile(typedColumn(stored.name, stored.type)),
        unavailable: rows.unreadable.get(stored.name) ?? null,
      },
  );
  const columns = rows.chosen.flatMap((stored) => measured.get(stored) ?? []);
  if (columns.length === 0 && profiles[0]?.unavailable) {
    throw new AssayError(
      "bad-source",
      `No column could be read: ${profiles[0].unavailable}. Check that the file is whole.`,
    );
  }
  job.startStage("Comparing rows", !rows.inMemory);
  const hasEveryColumn = rows.hasEveryColumn && columns.length === profiles.length;
  return {
    profiles,
    columns,
    ...(await measureAcrossColumns(job, { ...rows, hasEveryColumn }, columns, tables)),
  };
}

/** DuckDB's first line on why one column failed. A cancel, a fault of the setup, or a lack of memory or disk ends the whole run instead. */
export function reasonUnavailable(error: unknown): string {
  if (error instanceof AssayError || !(error instanceof Error)) throw error;
  if (isDamagedPage(error)) return "the file is damaged there; export or download it again";
  return (error.message.split("\n")[0] ?? "").replace(/[.:\s\p{Cc}]+$/u, "");
}
