import type { Place } from "../../../src-shared/schema/rows.ts";
import type { Job } from "../db/job.ts";
import { quoteName } from "../db/quote.ts";
import { Places, type PlaceOptions } from "../sources/places/places.ts";
import { Steps } from "../sources/places/steps.ts";
import type { Source, SourceRows, Structure } from "../sources/source.ts";
import { FILE_INDEX, ROW_NUMBER, type SourceColumn } from "../sql/stored-column.ts";
import type { Table } from "../table/table.ts";
import { FILE, fromRows, isEdited, joinsOf, ROW, storedSql, type Cells, type CleanColumn } from "./cells.ts";

/** A cleaned row's place is that of the row that it came from. */
class SourcePlaces extends Places {
  constructor(
    private readonly table: Table,
    private readonly sourceRows: Steps,
    private readonly columns: readonly CleanColumn[],
  ) {
    super([]);
  }

  override of(
    job: Job,
    numbers: readonly number[],
    assertUnchanged: () => Promise<void>,
    options: PlaceOptions = {},
  ): Promise<Place[]> {
    const column = this.columns.find(({ name }) => name === options.column)?.source.name;
    const rows = numbers.map((number) => this.sourceRows.at(number));
    return this.table.places.of(job, rows, assertUnchanged, { ...options, column });
  }
}

/** A query in brackets of each row that is left: its ROW_NUMBER in the source, and its `number` among those left. */
export function numbering(cells: Cells): string {
  const number = cells.removed.length === 0 ? ROW : `row_number() OVER (ORDER BY ${ROW})`;
  return `(SELECT ${ROW}, ${number} AS number ${fromRows(cells, [])})`;
}

export function cleanedColumns({ columns }: Cells): SourceColumn[] {
  return columns.map((column) => {
    const { name, type, source } = column;
    if (!isEdited(column)) return { ...source, name };
    const { mixedKinds: _kinds, alsoFits: _fits, ...rest } = source;
    return { ...rest, name, type };
  });
}

function structureOf({ structure }: Table, { columns }: Cells): Structure {
  const renamed = <Entry extends { column: string }>(entries: Entry[]): Entry[] =>
    entries.flatMap((entry) =>
      columns
        .filter(({ source }) => source.name === entry.column)
        .map(({ name }) => ({ ...entry, column: name })),
    );
  const names = new Set(columns.map(({ name }) => name));
  return {
    limits: structure.limits.filter(({ kind }) => kind !== "wrong-total" && kind !== "wrong-sum"),
    repeatedNames: structure.repeatedNames.filter((group) => group.every((name) => names.has(name))),
    missingInFiles: renamed(structure.missingInFiles),
    typeMismatches: renamed(structure.typeMismatches),
  };
}

/** Copies the rows that are left into the job's scratch, numbered from 1. */
export async function readCleaned(job: Job, table: Table, cells: Cells, limit?: number): Promise<SourceRows> {
  const { columns, removed } = cells;
  const outputs = columns.map((column) => `${storedSql(column)} AS ${quoteName(column.name)}`);
  const number = removed.length === 0 ? ROW : `row_number() OVER (ORDER BY ${ROW})`;
  const isInOrder = removed.length + joinsOf(columns).length === 0;
  const { table: relation, rows } = await job.store(
    "cleaned",
    `SELECT ${outputs.join(", ")}, ${number} AS ${ROW_NUMBER}, ${FILE} AS ${FILE_INDEX} ${fromRows(cells, columns)}
     ${isInOrder ? "" : `ORDER BY ${ROW}`} ${limit === undefined ? "" : `LIMIT ${limit}`}`,
  );
  const sourceRows = new Steps();
  let gone = 0;
  if (removed.length > 0)
    await job.stream(
      `${removed.map((each) => `SELECT ${ROW_NUMBER} FROM ${each}`).join(" UNION ALL ")} ORDER BY 1`,
      ([numbers = []]) => {
        for (const row of numbers as number[]) sourceRows.note(row - gone++, row + 1);
      },
    );
  const malformed =
    table.malformed &&
    (await job.store(
      "malformed",
      `SELECT number AS ${ROW_NUMBER}, line, text, problem FROM ${table.malformed} JOIN ${numbering(cells)} USING (${ROW_NUMBER}) WHERE number <= ${rows}`,
    ));
  return {
    ...{ relation, rowCount: rows, complete: rows === table.count - gone, loaded: true },
    ...{ columns: cleanedColumns(cells), structure: structureOf(table, cells), totals: null, notes: [] },
    malformed: malformed && malformed.rows > 0 ? malformed.table : null,
    places: new SourcePlaces(table, sourceRows, columns),
  };
}

/** The rows that are left as a source of their own, which can be typed, checked and browsed like any other. */
export function cleanedSource(table: Table, cells: Cells, fingerprint: string, read: Source["read"]): Source {
  const { source } = table.opened;
  const { name, files } = source.description;
  return {
    description: {
      ...{ ...source.description, name: `${name}, cleaned`, fingerprint },
      files: files.map((file) => ({ ...file, rows: null })),
    },
    ...{ columns: cleanedColumns(cells), structure: structureOf(table, cells), paths: source.paths },
    ...{ loads: true, portableSql: null, footers: null, read },
    currentFingerprint: () => Promise.resolve(fingerprint),
  };
}
