import type { AssayError } from "../../../../src-shared/assay-error.ts";
import type { Job } from "../../db/job.ts";
import type { FileRows } from "../format.ts";
import { FILE_INDEX, ROW_NUMBER, type SourceColumn, type SourceRows, type Structure } from "../source.ts";
import { keepFault, type OpenFile } from "./inspect-files.ts";
import { alignColumns, distinctGroups, mergeColumns, unionAll } from "./merge-columns.ts";

const MOST_NOTES = 10;

interface LoadedFile extends OpenFile {
  rows: FileRows;
  rowsBefore: number;
}

/** Reads `chosen` one after another into one relation, with the columns of all the source's files. */
export async function loadFiles(
  job: Job,
  all: OpenFile[],
  chosen: OpenFile[],
  structure: Structure,
  limit: number,
): Promise<SourceRows> {
  const made: string[] = [];
  try {
    const loaded: LoadedFile[] = [];
    const faults = new Map<OpenFile, AssayError>();
    let rowCount = 0;
    let complete = true;
    for (const open of chosen) {
      const rows = await open.table
        .rows(job, limit === Infinity ? undefined : limit - rowCount)
        .catch(keepFault);
      if (rows instanceof Error) {
        if (faults.set(open, rows).size === chosen.length) throw rows;
        continue;
      }
      made.push(...rows.tables);
      loaded.push({ ...open, rows, rowsBefore: rowCount });
      rowCount += rows.rowCount;
      complete = rows.complete;
      if (!complete) break;
    }

    const found = new Map(loaded.map(({ index, rows }) => [index, rows.columns]));
    const { columns, ...differences } = mergeColumns(
      all
        .filter((open) => !faults.has(open))
        .map(({ index, table }) => ({ file: index, columns: found.get(index) ?? table.columns })),
    );
    const unread = [...faults].map(([{ file }, fault]) => ({ subject: file.name, reason: fault.message }));
    return {
      ...(await combine(job, loaded, columns, made)),
      columns,
      rowCount,
      complete,
      loaded: loaded.length > 1 || loaded.every(({ rows }) => rows.loaded),
      structure: {
        repeatedNames: distinctGroups([
          ...structure.repeatedNames,
          ...loaded.flatMap(({ rows }) => rows.repeatedNames ?? []),
        ]),
        ...differences,
        limits: [...structure.limits, ...unread],
      },
      notes: notesOf(loaded, all.length > 1),
    };
  } catch (error) {
    await job.drop(made);
    throw error;
  }
}

async function combine(
  job: Job,
  files: LoadedFile[],
  columns: SourceColumn[],
  made: string[],
): Promise<Pick<SourceRows, "relation" | "malformed" | "totals" | "tables">> {
  const rowNumber = (file: LoadedFile): string =>
    file.rowsBefore === 0 ? ROW_NUMBER : `${ROW_NUMBER} + ${file.rowsBefore} AS ${ROW_NUMBER}`;
  const aligned = (file: LoadedFile, relation: string): string =>
    `SELECT ${alignColumns(file.rows.columns, columns)}, ${rowNumber(file)}, ${file.index} AS ${FILE_INDEX} FROM ${relation}`;
  const queries = {
    rows: files.map((file) => aligned(file, file.rows.relation)),
    totals: files.flatMap((file) => (file.rows.totals === null ? [] : aligned(file, file.rows.totals))),
    malformed: files.flatMap((file) =>
      file.rows.malformed === null
        ? []
        : `SELECT ${rowNumber(file)}, line, text, problem FROM ${file.rows.malformed}`,
    ),
  };

  // One file's tables serve as they are. Several are copied to one, so that no query has to plan them all.
  const parts = files.length > 1 ? [...made] : [];
  async function gather(kind: keyof typeof queries): Promise<string | null> {
    if (queries[kind].length === 0) return null;
    // Totals and malformed rows are always tables of their own, since they outlive a sampled or filtered source.
    if (files.length === 1 && kind === "rows") return `(${unionAll(queries[kind])})`;
    const table = job.database.newName(kind);
    made.push(table);
    await job.run(`CREATE TABLE ${table} AS ${unionAll(queries[kind])}`);
    return table;
  }
  const relation = (await gather("rows")) ?? "";
  const [malformed, totals] = [await gather("malformed"), await gather("totals")];
  await job.drop(parts);
  return { relation, malformed, totals, tables: made.slice(parts.length) };
}

function notesOf(files: LoadedFile[], namesFiles: boolean): string[] {
  const notes = files.flatMap(({ file, rows }) =>
    rows.notes.map((note) => (namesFiles ? `${file.name}: ${note}` : note)),
  );
  return fewNotes(notes);
}

export function fewNotes(notes: string[]): string[] {
  if (notes.length <= MOST_NOTES + 1) return notes;
  return [...notes.slice(0, MOST_NOTES), `There are ${notes.length - MOST_NOTES} more notes like these.`];
}
