import type { ValueCount } from "../../../src-shared/schema/column-profile.ts";
import type { ReadOptions } from "../../../src-shared/schema/read-options.ts";
import type { Reading } from "../../../src-shared/schema/source.ts";
import type { Job } from "../db/job.ts";
import { quoteName } from "../db/sql.ts";
import { toScalar } from "../db/values.ts";
import { tableColumn, type TableColumn } from "../rows/table.ts";
import type { SourceColumn } from "../sources/source.ts";
import { inferReading } from "../typing/infer-reading.ts";
import type { TextReading } from "../typing/text-reading.ts";

/** Rows in hand whose columns may not have their types yet. */
export interface StoredRows {
  stored: string;
  readOptions: ReadOptions;
  read: Reading;
  /** By column, the readings found so far. Grouping a column adds its own. */
  readings: Map<string, TextReading>;
}

/** A typed column with its table of (value, n), which has a row for null too. */
export interface GroupedColumn extends TableColumn {
  frequencies: string;
  /** Whether two rows hold the same value exactly when they hold the same stored text. */
  storedIdentifies: boolean;
}

/** The one pass over a column's rows. The tables that it makes are added to `tables`. */
export async function groupColumn(
  job: Job,
  rows: StoredRows,
  stored: SourceColumn,
  tables: string[],
): Promise<GroupedColumn> {
  const group = async (value: string, count: string, from: string): Promise<[string, number]> => {
    const table = job.database.newName("frequencies");
    tables.push(table);
    return [
      table,
      await job.run(
        `CREATE TABLE ${table} AS SELECT ${value} AS value, ${count} AS n FROM ${from} GROUP BY 1`,
      ),
    ];
  };
  const [asStored, storedValues] = await group(quoteName(stored.name), "count(*)", rows.stored);
  const reading = await readingOf(job, rows, stored, asStored);
  const column = tableColumn(stored, reading);
  if (reading === null || reading.sql("value") === "value") {
    return { ...column, frequencies: asStored, storedIdentifies: true };
  }
  const [frequencies, values] = await group(
    reading.sql("written.value"),
    "sum(n)::BIGINT",
    `${asStored} written`,
  );
  await job.drop([asStored]);
  return { ...column, frequencies, storedIdentifies: values === storedValues };
}

/** Types a column without measuring it. */
export async function typeColumn(job: Job, rows: StoredRows, stored: SourceColumn): Promise<TableColumn> {
  const known = rows.readings.get(stored.name);
  if (known || stored.typing === "none") return tableColumn(stored, known ?? null);
  const tables: string[] = [];
  try {
    return tableColumn(stored, (await groupColumn(job, rows, stored, tables)).reading);
  } finally {
    await job.drop(tables);
  }
}

async function readingOf(
  job: Job,
  rows: StoredRows,
  stored: SourceColumn,
  frequencies: string,
): Promise<TextReading | null> {
  if (stored.typing === "none") return null;
  const reading =
    rows.readings.get(stored.name) ??
    (await inferReading(job, frequencies, stored, rows.readOptions, rows.read));
  rows.readings.set(stored.name, reading);
  return reading;
}

export interface Tally {
  rows: number;
  distinct: number;
  /** The commonest, ties by value. */
  values: ValueCount[];
}

/** Counts the rows whose value meets a condition on `value` and `n`. */
export async function tally(
  job: Job,
  column: GroupedColumn,
  condition: string,
  listed: number = 10,
): Promise<Tally> {
  const found = await job.all<{ text: string; n: number; total: number; kinds: number }>(
    `WITH found AS MATERIALIZED (FROM ${column.frequencies} WHERE value IS NOT NULL AND (${condition}))
     SELECT value::VARCHAR AS text, n, total, kinds
     FROM (FROM found ORDER BY n DESC, value LIMIT ${listed}), (SELECT sum(n) AS total, count(*) AS kinds FROM found)
     ORDER BY n DESC, value`,
  );
  return {
    rows: found[0]?.total ?? 0,
    distinct: found[0]?.kinds ?? 0,
    values: found.map(({ text, n }) => ({ value: toScalar(text, column), count: n })),
  };
}

/** SQL for the rows of a frequency table that meet a condition. */
export function rowsWhere(condition: string): string {
  return `coalesce(sum(CASE WHEN ${condition} THEN n END), 0)`;
}
