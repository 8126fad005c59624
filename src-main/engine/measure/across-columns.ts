import { allSettled } from "../db/all-settled.ts";
import type { Job } from "../db/job.ts";
import { joinConditions, quoteName } from "../db/sql.ts";
import { hashSql, storeRepeats } from "../db/store-repeats.ts";
import { valueSql } from "../rows/table.ts";
import { ROW_NUMBER } from "../sources/source.ts";
import type { MeasuredColumn } from "./measured-column.ts";

const LISTED_GROUPS = 5;

export interface Duplicates {
  groups: number;
  rows: number;
  /** The most copied rows, by the row number of their first copy. */
  largest: { first: number; copies: number }[];
}

export interface MissingPatterns {
  /** Two or more columns that are null on exactly the same rows. */
  together: string[][];
  /** The rows that are null in any of these partly missing columns. */
  rowsMissingAny(columns: readonly string[]): Promise<number>;
}

export interface AcrossColumns {
  /** Null when some column was left out or could not be measured. */
  duplicates: Duplicates | null;
  missing: MissingPatterns;
}

/**
 * The facts that need whole rows. One shared pass takes each row's hash and its nulls;
 * a second confirms on the real values, and only when some hash repeats.
 */
export async function measureAcrossColumns(
  job: Job,
  rows: { stored: string; count: number; hasEveryColumn: boolean },
  columns: MeasuredColumn[],
  tables: string[],
): Promise<AcrossColumns> {
  const holey = columns.filter(({ facts }) => facts.present > 0 && facts.present < rows.count);
  const someUnique = columns.some(
    ({ profile }) => (profile.distinct ?? 0) + Math.min(1, profile.missing ?? 0) === rows.count,
  );
  const seekCopies = rows.hasEveryColumn && !someUnique && rows.count > 1;
  const hash = hashSql(tellingColumns(columns, rows.count).map(identity));
  const outputs = [
    ...(seekCopies ? [`${hash} AS hash`] : []),
    ...(holey.length > 1 ? holey.map((column, index) => `(${identity(column)}) IS NULL AS m${index}`) : []),
  ];
  const marks = job.database.newName("marks");
  tables.push(marks);
  if (outputs.length > 0)
    await job.run(`CREATE TABLE ${marks} AS SELECT ${outputs.join(", ")} FROM ${rows.stored}`);
  const none = rows.hasEveryColumn ? { groups: 0, rows: 0, largest: [] } : null;
  const duplicates = seekCopies
    ? findDuplicates(job, rows, columns, hash, marks, tables)
    : Promise.resolve(null);
  const missing = findMissingPatterns(job, holey, marks, tables);
  await allSettled<unknown>([duplicates, missing]);
  return { duplicates: (await duplicates) ?? none, missing: await missing };
}

/** Stored text is cheaper than its typed value, and serves wherever it tells the same rows apart. */
function identity(column: MeasuredColumn): string {
  const same = column.storedIdentifies && !column.reading?.missingMarkers.length;
  return same ? quoteName(column.name) : valueSql(column);
}

/** The few most varied columns, enough to make it unlikely that two different rows agree on them all. */
function tellingColumns(columns: MeasuredColumn[], rows: number): MeasuredColumn[] {
  let combinations = 1;
  return columns
    .toSorted((a, b) => (b.profile.distinct ?? 0) - (a.profile.distinct ?? 0))
    .filter(({ profile }) => {
      const needed = combinations < rows ** 4;
      combinations *= (profile.distinct ?? 0) + 1;
      return needed;
    });
}

async function findDuplicates(
  job: Job,
  { stored, count }: { stored: string; count: number },
  columns: MeasuredColumn[],
  hash: string,
  marks: string,
  tables: string[],
): Promise<Duplicates | null> {
  const repeats = job.database.newName("repeats");
  tables.push(repeats);
  if ((await storeRepeats(job, marks, count, repeats)) === 0) return null;
  const found = await job.all<{ first: number; copies: number; groups: number; total: number }>(
    `WITH copied AS MATERIALIZED (
       SELECT min(${ROW_NUMBER}) AS "#first", count(*) AS "#copies"
       FROM ${stored} WHERE ${hash} IN (FROM ${repeats})
       GROUP BY ${columns.map(identity).join(", ")} HAVING count(*) > 1
     )
     SELECT "#first" AS first, "#copies" AS copies, groups, total
     FROM copied, (SELECT count(*) AS groups, sum("#copies") AS total FROM copied)
     ORDER BY copies DESC, first LIMIT ${LISTED_GROUPS}`,
  );
  const largest = found.map(({ first, copies }) => ({ first, copies }));
  return found[0] ? { groups: found[0].groups, rows: found[0].total, largest } : null;
}

async function findMissingPatterns(
  job: Job,
  holey: MeasuredColumn[],
  marks: string,
  tables: string[],
): Promise<MissingPatterns> {
  const missingOf = new Map(holey.map(({ name, profile }) => [name, profile.missing ?? 0]));
  const flagOf = new Map(holey.map(({ name }, index) => [name, `m${index}`]));
  const patterns = job.database.newName("patterns");
  const rowsMissingAny = async (names: readonly string[]): Promise<number> => {
    if (names.length === 1) return missingOf.get(names[0] ?? "") ?? 0;
    const any = joinConditions(
      names.flatMap((name) => flagOf.get(name) ?? []),
      "OR",
    );
    return (
      await job.one<{ total: number }>(`SELECT coalesce(sum(n), 0) AS total FROM ${patterns} WHERE ${any}`)
    ).total;
  };
  if (holey.length < 2) return { together: [], rowsMissingAny };

  tables.push(patterns);
  const flags = [...flagOf.values()];
  await job.run(
    `CREATE TABLE ${patterns} AS SELECT ${flags.join(", ")}, count(*) AS n FROM ${marks} GROUP BY ALL`,
  );
  const signatures = await job.one<Record<string, string>>(
    `SELECT ${flags.map((flag) => `sum(CASE WHEN ${flag} THEN hash(rowid) END)::VARCHAR AS ${flag}`).join(", ")} FROM ${patterns}`,
  );
  const alike = new Map<string, string[]>();
  for (const [name, flag] of flagOf) {
    const key = `${missingOf.get(name) ?? 0} ${signatures[flag] ?? ""}`;
    alike.set(key, [...(alike.get(key) ?? []), name]);
  }
  const together: string[][] = [];
  for (const names of alike.values()) {
    // Equal counts whose union is no larger are the same rows, whatever the signatures say.
    if (names.length > 1 && (await rowsMissingAny(names)) === missingOf.get(names[0] ?? ""))
      together.push(names);
  }
  return { together, rowsMissingAny };
}
