import type { Job } from "../../db/job.ts";
import type { LocalFile } from "../format.ts";
import { BINARY_WORKBOOK, firstBytes } from "../first-bytes.ts";
import { badSource } from "../source-errors.ts";
import type { Book, BookSheet } from "./book.ts";
import { sheetRows } from "./sheet-rows.ts";
import { withArchive, type Archive } from "./workbook-archive.ts";
import { mainPart, readWorkbook } from "./workbook.ts";

/** The kind of workbook is told by what the file holds, never by its name. */
export async function openBook(job: Job, file: LocalFile): Promise<Book> {
  if (BINARY_WORKBOOK.test(firstBytes(file))) return (await import("./binary-book.ts")).openXls(job, file);
  return withArchive(job, file, async (archive) => {
    if (archive.has("META-INF/manifest.xml") && (archive.has("mimetype") || archive.has("content.xml")))
      return (await import("./ods-book.ts")).openOds(file, archive);
    const main = await mainPart(archive);
    if (archive.has(main) && /workbook[^/]*\.xml$/i.test(main)) return openXlsx(file, archive, main);
    if (archive.has(main) && /workbook[^/]*\.bin$/i.test(main))
      return (await import("./binary-book.ts")).openXlsb(job, file, archive);
    throw badSource(
      `${file.name} is a zip archive, not an Excel workbook. Unpack it, and open the table inside.`,
    );
  });
}

async function openXlsx(file: LocalFile, archive: Archive, main: string): Promise<Book> {
  const workbook = await readWorkbook(archive, main);
  const sheets = workbook.sheets.map((sheet): BookSheet => ({
    ...sheet,
    withRows: (job, work, verifyFirst) =>
      withArchive(job, file, async (again) => {
        if (verifyFirst) await again.verify(sheet.part);
        return work(sheetRows(file, again, workbook, sheet));
      }),
  }));
  return { sheets };
}
