import type { ValueCount } from "../../../src-shared/schema/column-profile.ts";
import type { ReadOptions } from "../../../src-shared/schema/read-options.ts";
import type { Reading } from "../../../src-shared/schema/source.ts";
import { allSettled } from "../db/all-settled.ts";
import { FrequencyTable } from "../db/frequency-table.ts";
import type { Job } from "../db/job.ts";
import { mapByTable } from "../db/shared-tables.ts";
import { quoteName } from "../db/sql.ts";
import { groupValues, keepValues, type RowsInHand } from "../db/stored-values.ts";
import { toScalar } from "../db/values.ts";
import { tableColumn, valueSql, type TableColumn } from "../rows/table.ts";
import type { SourceColumn } from "../sources/source.ts";
import { inferReading } from "../typing/infer-reading.ts";
import type { TextReading } from "../typing/text-reading.ts";
import { isOrdered } from "./varied.ts";

/** Rows in hand whose columns may not have their types yet. */
export interface StoredRows extends RowsInHand {
  readOptions: ReadOptions;
  read: Reading;
  /** By column, the readings found so far. Grouping a column adds its own. */
  readings: Map<string, TextReading>;
}

/** A typed column with its table of (value, n), which has a row for null too. */
export interface GroupedColumn extends TableColumn {
  counts: FrequencyTable;
  /** Whether two rows hold the same value exactly when they hold the same stored text. */
  storedIdentifies: boolean;
}

async function groupStored(
  job: Job,
  rows: StoredRows,
  { name, type }: SourceColumn,
  tables: string[],
): Promise<FrequencyTable> {
  return new FrequencyTable(job, await groupValues(job, rows, { sql: quoteName(name), type }, tables));
}

/** The one pass over a column's rows, unless `counted` has made it. The tables that it makes are added to `tables`. */
export async function groupColumn(
  job: Job,
  rows: StoredRows,
  stored: SourceColumn,
  tables: string[],
  counted?: FrequencyTable,
): Promise<GroupedColumn> {
  const asStored = counted ?? (await groupStored(job, rows, stored, tables));
  const reading = await readingOf(job, rows, stored, asStored);
  const column = tableColumn(stored, reading);
  if (reading === null || reading.sql("value") === "value")
    return { ...column, counts: asStored, storedIdentifies: true };
  const counts = await asStored.regroup(reading.sql("value"), tables);
  const [values, storedValues] = await allSettled([counts.size(), asStored.size()]);
  await asStored.release();
  return { ...column, counts, storedIdentifies: values === storedValues };
}

/** As `groupColumn`, but numbers and times are left in their rows for Node to count. */
export async function keepColumn(
  job: Job,
  rows: StoredRows,
  stored: SourceColumn,
  tables: string[],
): Promise<GroupedColumn> {
  const keep = async (column: TableColumn): Promise<FrequencyTable> =>
    new FrequencyTable(
      job,
      await keepValues(
        job,
        rows,
        { sql: valueSql(column), type: column.type, isParsed: column.reading !== null },
        tables,
      ),
    );
  const asStored = await keep(tableColumn(stored, null));
  const column = tableColumn(stored, await readingOf(job, rows, stored, asStored));
  if (!isOrdered(column.type)) return groupColumn(job, rows, stored, tables);
  const isAsStored = column.reading === null;
  return { ...column, counts: isAsStored ? asStored : await keep(column), storedIdentifies: isAsStored };
}

/** Types columns without measuring them. */
export async function typeColumns(
  job: Job,
  rows: StoredRows,
  columns: readonly SourceColumn[],
): Promise<TableColumn[]> {
  const tables: string[] = [];
  const typed = async (stored: SourceColumn): Promise<TableColumn> => {
    const known = rows.readings.get(stored.name);
    if (known || stored.typing === "none") return tableColumn(stored, known ?? null);
    const written = await groupStored(job, rows, stored, tables);
    const reading = await readingOf(job, rows, stored, written);
    await written.release();
    return tableColumn(stored, reading);
  };
  try {
    return await mapByTable(rows, columns, typed);
  } finally {
    await job.drop(tables);
  }
}

export async function typeColumn(job: Job, rows: StoredRows, stored: SourceColumn): Promise<TableColumn> {
  const [column] = await typeColumns(job, rows, [stored]);
  return column ?? tableColumn(stored, null);
}

async function readingOf(
  job: Job,
  rows: StoredRows,
  stored: SourceColumn,
  frequencies: FrequencyTable,
): Promise<TextReading | null> {
  if (stored.typing === "none") return null;
  const reading =
    rows.readings.get(stored.name) ??
    (await inferReading(job, frequencies, stored, rows.readOptions, rows.read));
  rows.readings.set(stored.name, reading);
  return reading;
}

/** A column's rows that are not null and its distinct values, with more aggregates from the same scan. */
export function totalsOf<More extends object>(
  column: GroupedColumn,
  more: Record<keyof More, string>,
  derived?: Record<string, string>,
): Promise<More & { present: number; distinct: number }> {
  const always = { present: rowsWhere("value IS NOT NULL"), distinct: "count(value)" };
  return column.counts.aggregate<More & Record<keyof typeof always, number>>(
    { ...always, ...more },
    {
      derived,
    },
  );
}

export interface Tally {
  rows: number;
  distinct: number;
  /** The commonest, ties by value. */
  values: ValueCount[];
}

/** Counts the rows whose value meets a condition on `value` and `n`. */
export async function tally(column: GroupedColumn, condition: string, listed: number = 10): Promise<Tally> {
  const where = `value IS NOT NULL AND (${condition})`;
  const { rows = 0, distinct = 0 } = await column.counts.aggregate<Partial<Omit<Tally, "values">>>(
    { rows: "coalesce(sum(n), 0)", distinct: "count(*)" },
    { where },
  );
  return {
    rows,
    distinct,
    values: rows === 0 ? [] : await listValues(column, where, "n DESC, value", listed),
  };
}

export async function listValues(
  column: GroupedColumn,
  where: string,
  order: string,
  limit: number,
): Promise<ValueCount[]> {
  const found = await column.counts.first<{ text: string; n: number }>(
    "value::VARCHAR AS text, n",
    where,
    order,
    limit,
  );
  return found.map(({ text, n }) => ({ value: toScalar(text, column), count: n }));
}

/** SQL for the rows of a frequency table that meet a condition. */
export function rowsWhere(condition: string): string {
  return `coalesce(sum(CASE WHEN ${condition} THEN n END), 0)`;
}
