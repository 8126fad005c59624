import { setImmediate } from "node:timers/promises";
import type { Job } from "../../db/job.ts";
import type { LocalFile } from "../format.ts";
import { badSource, hasPassword } from "../source-errors.ts";
import { FIRST_ROWS, type Book, type BookSheet, type SheetPiece, type SheetRow } from "./book.ts";
import { ODS_PREFIXES, OdsReader, type OdsSheet, type RowRun } from "./ods-rows.ts";
import { OdsStyles } from "./ods-styles.ts";
import { withArchive, type Archive } from "./workbook-archive.ts";

const CONTENT = "content.xml";

/**
 * One part holds every sheet, so opening reads all of it, which also verifies it, and keeps each sheet's first
 * rows. SheetJS is not used: it drops the sign of a duration, the fraction of a second, and that a sheet is hidden.
 */
export async function openOds(file: LocalFile, archive: Archive): Promise<Book> {
  await archive.parse("META-INF/manifest.xml", {
    prefixes: ODS_PREFIXES,
    open(name) {
      if (name === "manifest:encryption-data") throw hasPassword(file.name);
    },
  });
  const styles = new OdsStyles();
  await archive.parse("styles.xml", new OdsReader(file, styles));
  const reader = new OdsReader(file, styles, ({ runs }) => runs.length < FIRST_ROWS);
  await archive.parse(CONTENT, reader);
  if (!archive.has(CONTENT) || reader.sheets.some(({ isFinished }) => !isFinished))
    throw new Error("The workbook lacks some of its content.");
  if (!reader.isSpreadsheet)
    throw badSource(`${file.name} is an OpenDocument file that holds no spreadsheet. Choose a data file.`);

  const sheets = reader.sheets.map((head, at): BookSheet => ({
    name: head.name,
    hidden: head.hidden,
    withRows: (job, work) =>
      withArchive(job, file, (again) =>
        work(odsRows(job, again, new OdsReader(file, styles, (_, other) => other === at), head, at)),
      ),
  }));
  return { kind: "ods", sheets };
}

/** The file is read again only for the rows past those that `head` kept. */
async function* odsRows(
  job: Job,
  archive: Archive,
  reader: OdsReader,
  head: OdsSheet,
  at: number,
): AsyncGenerator<SheetPiece> {
  const isWhole = head.runs.length < FIRST_ROWS;
  yield* spread(job, head.runs, isWhole ? 1 : 0, isWhole ? head.uncalculated : 0);
  if (isWhole) return;
  const lastKept = head.runs.at(-1)?.number ?? 0;
  for await (const fraction of archive.pieces(CONTENT, reader)) {
    const sheet = reader.sheets[at];
    if (sheet === undefined) continue;
    const runs = sheet.runs.splice(0).filter(({ number }) => number > lastKept);
    yield* spread(job, runs, fraction, sheet.uncalculated);
    if (sheet.isFinished) return;
  }
}

/** In small pieces, since one run may stand for a million rows. */
async function* spread(
  job: Job,
  runs: RowRun[],
  fraction: number,
  uncalculated: number,
): AsyncGenerator<SheetPiece> {
  const rows: SheetRow[] = [];
  for (const { number, cells, times } of runs) {
    for (let copy = 0; copy < times; copy++) {
      if (rows.push({ number: number + copy, cells }) < FIRST_ROWS) continue;
      yield { rows: rows.splice(0), fraction, uncalculated };
      await setImmediate();
      job.stopIfCancelled();
    }
  }
  yield { rows, fraction, uncalculated };
}
