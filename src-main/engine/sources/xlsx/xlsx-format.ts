import { namedPart } from "../choose-part.ts";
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
        return {
          read: { format: "xlsx", sheet: sheet.name, sheets, skipLines, headerLines, notes: [] },
          columns: head.columns,
          repeatedNames: head.repeatedNames ?? [],
          rowCount: null,
          portableSql: null,
          rows: (rowsJob, limit) =>
            withArchive(rowsJob, file, (again) =>
              loadSheet(rowsJob, sheetRows(file, again, workbook, sheet), layout, options, limit),
            ),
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

async function firstRows(pieces: AsyncIterable<SheetPiece>, skipLines: number): Promise<SheetRow[]> {
  const first: SheetRow[] = [];
  for await (const { rows } of pieces) {
    first.push(...rows.filter(({ number }) => number > skipLines));
    if (first.length >= FIRST_ROWS) break;
  }
  return first;
}
