import { namedPart, partsLeftOut } from "../choose-part.ts";
import type { Format, LocalFile } from "../format.ts";
import { badSource } from "../source-errors.ts";
import { loadSheet } from "./load-sheet.ts";
import { findSheetLayout } from "./sheet-layout.ts";
import { sheetRows, type SheetPiece, type SheetRow } from "./sheet-rows.ts";
import { withArchive } from "./workbook-archive.ts";
import { readWorkbook, type Sheet, type Workbook } from "./workbook.ts";

const FIRST_ROWS = 200;

export const xlsxFormat: Format = {
  inspect: (job, file, options) =>
    withArchive(job, file, async (archive) => {
      const workbook = await readWorkbook(file, archive);
      for (const sheet of sheetsToTry(file, workbook, options.sheet)) {
        const rows = await firstRows(sheetRows(file, archive, workbook, sheet), options.skipLines ?? 0);
        if (rows.length === 0) continue;
        const layout = findSheetLayout(rows, options);
        const head = await job.scoped((brief) =>
          loadSheet(brief, [{ rows, fraction: 0, uncalculated: 0 }], layout, options),
        );
        const { skipLines, headerLines } = layout;
        const sheets = workbook.sheets.map(({ name }) => name);
        const others: Sheet[] = [];
        for (const other of options.sheet === undefined ? workbook.sheets : []) {
          if (other === sheet || other.hidden) continue;
          if (holdsTable(await firstRows(sheetRows(file, archive, workbook, other), 0))) others.push(other);
        }
        return {
          limits: [...partsLeftOut("sheet", sheet.name, others), ...layout.doubts],
          read: { format: "xlsx", sheet: sheet.name, sheets, skipLines, headerLines, notes: [] },
          columns: head.columns,
          repeatedNames: head.repeatedNames ?? [],
          rowCount: null,
          portableSql: null,
          rows: (rowsJob, limit) =>
            withArchive(rowsJob, file, async (again) => {
              if (Number.isFinite(limit)) await again.verify(sheet.part);
              return loadSheet(rowsJob, sheetRows(file, again, workbook, sheet), layout, options, limit);
            }),
        };
      }
      const where = options.sheet === undefined ? "any sheet" : `the sheet "${options.sheet}"`;
      const below = options.skipLines ? ` below row ${options.skipLines}` : "";
      throw badSource(`${file.name} has no data in ${where}${below}. Choose another sheet or file.`);
    }),
};

function sheetsToTry(file: LocalFile, { sheets }: Workbook, wanted: string | undefined): Sheet[] {
  if (wanted !== undefined) return [namedPart(file.name, "sheet", sheets, wanted)];
  return sheets.toSorted((a, b) => Number(a.hidden) - Number(b.hidden));
}

/** A line or two of notes is no table. */
function holdsTable(rows: SheetRow[]): boolean {
  return (
    rows.length > 2 || (rows.length === 2 && rows.every(({ cells }) => cells.filter(Boolean).length > 1))
  );
}

async function firstRows(pieces: AsyncIterable<SheetPiece>, skipLines: number): Promise<SheetRow[]> {
  const first: SheetRow[] = [];
  for await (const { rows } of pieces) {
    first.push(...rows.filter(({ number }) => number > skipLines));
    if (first.length >= FIRST_ROWS) break;
  }
  return first;
}
