import { readFile, writeFile } from "node:fs/promises";
import { unzipSync, zipSync } from "fflate";
import { AssayError } from "../../../../src-shared/assay-error.ts";
import { formatBytes } from "../../../../src-shared/wording/numbers.ts";
import type { Job } from "../../db/job.ts";
import { categoryOf } from "../../db/types.ts";
import type { LocalFile } from "../../sources/format.ts";
import { columnOf } from "../../sources/xlsx/sheet-rows.ts";
import { withArchive } from "../../sources/xlsx/workbook-archive.ts";
import { mainPart, readWorkbook, type Workbook } from "../../sources/xlsx/workbook.ts";
import { placesOf } from "../../table/table.ts";
import type { CleanColumn } from "../cells.ts";
import type { Cleaning } from "../run-recipe.ts";
import { newCell, textCell, withTimeStyles, type ColumnKinds } from "./new-cells.ts";
import { editedColumns, streamPatches, UNTOUCHED } from "./patches.ts";
import { droppedColumns, renamedColumns } from "./reshaping.ts";
import {
  editSheet,
  element,
  hasFormulas,
  withoutFormulas,
  withRecalculation,
  type NewCell,
  type SheetEdits,
} from "./sheet-xml.ts";

/** A sheet is edited as one string, and Node's strings end at 512 MiB. */
const MOST_BYTES = 400 * 1024 ** 2;

/** Writes the workbook with the changed cells put into its sheet. Gives notes on what that cost. */
export async function spliceWorkbook(
  job: Job,
  cleaning: Cleaning,
  file: LocalFile,
  path: string,
): Promise<string[]> {
  const [workbook, main] = await withArchive(job, file, async (archive) => {
    const part = await mainPart(archive);
    if (archive.bytes <= MOST_BYTES) return [await readWorkbook(archive, part), part] as const;
    throw new AssayError(
      "over-limit",
      `${file.name} unpacks to more than ${formatBytes(MOST_BYTES)}, the limit for a copy in its own layout. Name another format, such as .csv.`,
    );
  });
  const { sheet: name, headerLines } = cleaning.summary.source.read;
  const edits = await editsOf(job, cleaning, workbook);
  const parts = unzipSync(await readFile(file.path));
  const rewrite = (isWanted: (part: string) => boolean, edit: (xml: string) => string): void => {
    for (const [part, bytes] of Object.entries(parts)) {
      job.stopIfCancelled();
      if (isWanted(part.toLowerCase())) parts[part] = Buffer.from(edit(xmlOf(file, bytes)));
    }
  };
  const moves = edits.droppedRows.length + edits.droppedColumns.length > 0;
  const reshapes = moves || renamedColumns(cleaning, headerLines).length > 0;
  const own = workbook.sheets.find((sheet) => sheet.name === name)?.part.toLowerCase();
  const notes = new Set<string>();
  const needs = { values: moves };
  rewrite(
    (part) => part === own,
    (xml) => {
      const edited = editSheet(xml, edits);
      // A table repeats its range and its names, and Excel refuses one that differs from the sheet.
      const plain = reshapes ? edited.xml.replace(element("tableParts"), "") : edited.xml;
      needs.values ||= edited.replacedFormula || plain !== edited.xml;
      return plain;
    },
  );
  if (moves)
    notes.add(
      "Rows or columns moved, so any filters, links, validations and conditional formats of the sheet were left out. Comments, charts and named ranges did not move.",
    );
  if (editedColumns(cleaning).some((column) => kindsOf(cleaning, column).times))
    rewrite((part) => part.endsWith("/styles.xml"), withTimeStyles);
  const isSheet = (part: string): boolean =>
    workbook.sheets.some((sheet) => sheet.part.toLowerCase() === part);
  if (needs.values) {
    rewrite(isSheet, (xml) => {
      const values = withoutFormulas(xml);
      if (values !== xml)
        notes.add(
          "Formulas were replaced by their values, since cells that they rest on moved or were replaced.",
        );
      return values;
    });
    rewrite(
      (part) => part === "[content_types].xml" || part.endsWith(".rels"),
      (xml) => xml.replace(/<[^>]*calcChain\.xml[^>]*\/>/g, ""),
    );
  } else if (
    Object.entries(parts).some(
      ([part, bytes]) => isSheet(part.toLowerCase()) && hasFormulas(xmlOf(file, bytes)),
    )
  ) {
    rewrite((part) => part === main.toLowerCase(), withRecalculation);
    notes.add(
      "Formulas were not worked out again, so those that rest on changed cells hold their old results. The copy asks Excel to work them out when it opens; in LibreOffice, press Ctrl+Shift+F9.",
    );
  }
  const kept = Object.entries(parts).filter(([part]) => !(needs.values && part.endsWith("/calcChain.xml")));
  await writeFile(path, zipSync(Object.fromEntries(kept), { level: 4 }));
  return [...notes];
}

function xmlOf({ name }: LocalFile, bytes: Uint8Array): string {
  if (bytes[0] !== 0xff && bytes[0] !== 0xfe) return new TextDecoder().decode(bytes);
  throw new AssayError(
    "bad-source",
    `${name} is stored as UTF-16. Save it again in Excel, or name another format for the copy.`,
  );
}

/** A new value takes the kind of its neighbours, or the kind that a step read it as. */
function kindsOf({ steps, summary }: Cleaning, { source }: CleanColumn): ColumnKinds {
  const readAs = (type: string): boolean =>
    steps.some(
      ({ edits }, at) =>
        summary.setup.clean?.[at]?.type === type && edits.some(({ column }) => column.source === source),
    );
  const kinds = [categoryOf(source.type), ...(source.mixedKinds ?? [])].join();
  return {
    numbers: kinds.includes("number") || readAs("number"),
    times: /date|time/.test(kinds) || readAs("date"),
    booleans: kinds.includes("boolean"),
  };
}

async function editsOf(job: Job, cleaning: Cleaning, workbook: Workbook): Promise<SheetEdits> {
  const { table, summary } = cleaning;
  const { skipLines = 0, headerLines } = summary.source.read;
  const positionOf = async (column: string): Promise<number> => {
    const [place] = table.count > 0 ? await placesOf(job, table, [1], { column }) : [];
    if (place && "sheet" in place && place.column) return columnOf(place.column);
    throw new AssayError(
      "bad-request",
      `"${column}" has no cells in the sheet. Name another format for the copy.`,
    );
  };
  const edits: SheetEdits = { cells: new Map(), droppedRows: [], droppedColumns: [] };
  for (const { name } of droppedColumns(cleaning)) edits.droppedColumns.push(await positionOf(name));
  const header = new Map<number, NewCell>();
  for (const { name, source } of renamedColumns(cleaning, headerLines))
    header.set(await positionOf(source.name), textCell(name));
  if (header.size > 0) edits.cells.set(skipLines + 1, header);
  const columns: { position: number; kinds: ColumnKinds }[] = [];
  for (const column of editedColumns(cleaning))
    columns.push({ position: await positionOf(column.source.name), kinds: kindsOf(cleaning, column) });
  await streamPatches(job, cleaning, (patches) => {
    for (const [row, ...texts] of patches) {
      const cells = columns.flatMap(({ position, kinds }, at): [number, NewCell][] => {
        const text = texts[at];
        return text === undefined || text === UNTOUCHED ? [] : [[position, newCell(text, kinds, workbook)]];
      });
      if (texts.length === 0) edits.droppedRows.push(row);
      else edits.cells.set(row, new Map(cells));
    }
  });
  return edits;
}
