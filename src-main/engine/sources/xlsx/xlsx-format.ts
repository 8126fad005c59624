import type { Job } from "../../db/job.ts";
import { namedPart, partsLeftOut } from "../choose-part.ts";
import type { Format, LocalFile } from "../format.ts";
import { badSource } from "../source-errors.ts";
import { FIRST_ROWS, type Book, type BookSheet, type SheetRow } from "./book.ts";
import { loadSheet } from "./load-sheet.ts";
import { openBook } from "./open-book.ts";
import { coversLast, findSheetLayout } from "./sheet-layout.ts";

/** Every kind of workbook. */
export const xlsxFormat: Format = {
  async inspect(job, file, options) {
    const book = await openBook(job, file);
    const filled = coversLast(sheetsToTry(file, book, options.sheet), (sheet) =>
      firstRows(job, sheet, options.skipLines ?? 0),
    );
    for await (const { sheet, rows } of filled) {
      const layout = findSheetLayout(rows, options);
      const head = await job.scoped((brief) =>
        loadSheet(brief, [{ rows, fraction: 0, uncalculated: 0 }], layout, options),
      );
      const { skipLines, headerLines } = layout;
      const sheets = book.sheets.map(({ name }) => name);
      const others: BookSheet[] = [];
      for (const other of options.sheet === undefined ? book.sheets : []) {
        if (other === sheet || other.hidden) continue;
        if (holdsTable(await firstRows(job, other, 0))) others.push(other);
      }
      const kind = book.kind && { workbook: book.kind };
      return {
        limits: [...partsLeftOut("sheet", sheet.name, others), ...layout.doubts],
        read: { format: "xlsx", ...kind, sheet: sheet.name, sheets, skipLines, headerLines, notes: [] },
        columns: head.columns,
        repeatedNames: head.repeatedNames ?? [],
        rowCount: null,
        portableSql: null,
        rows: (rowsJob, limit) =>
          sheet.withRows(
            rowsJob,
            (pieces) => loadSheet(rowsJob, pieces, layout, options, limit),
            Number.isFinite(limit),
          ),
      };
    }
    const where = options.sheet === undefined ? "any sheet" : `the sheet "${options.sheet}"`;
    const below = options.skipLines ? ` below row ${options.skipLines}` : "";
    throw badSource(`${file.name} has no data in ${where}${below}. Choose another sheet or file.`);
  },
};

function sheetsToTry(file: LocalFile, { sheets }: Book, wanted: string | undefined): BookSheet[] {
  if (wanted !== undefined) return [namedPart(file.name, "sheet", sheets, wanted)];
  return sheets.toSorted((a, b) => Number(a.hidden) - Number(b.hidden));
}

/** A line or two of notes is no table. */
function holdsTable(rows: SheetRow[]): boolean {
  return (
    rows.length > 2 || (rows.length === 2 && rows.every(({ cells }) => cells.filter(Boolean).length > 1))
  );
}

function firstRows(job: Job, sheet: BookSheet, skipLines: number): Promise<SheetRow[]> {
  return sheet.withRows(job, async (pieces) => {
    const first: SheetRow[] = [];
    for await (const { rows } of pieces) {
      first.push(...rows.filter(({ number }) => number > skipLines));
      if (first.length >= FIRST_ROWS) break;
    }
    return first;
  });
}
