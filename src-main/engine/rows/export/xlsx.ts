import type { RowsExported } from "../../../../src-shared/schema/rows.ts";
import { formatCount } from "../../../../src-shared/wording/numbers.ts";
import type { Job, Plain } from "../../db/job.ts";
import { quoteName } from "../../db/quote.ts";
import type { ExportedColumn, ExportedRows } from "./row-writer.ts";
import { SHEET_ROWS, writeWorkbook, type Look, type SheetCell, type Workbook } from "./workbook.ts";

const ROWS_FOR_WIDTHS = 1_000;
const PLAIN_NUMBER = /^-?(?:0|[1-9]\d*)(?:\.(\d+))?$/;
/** Excel keeps 15 digits of a number, and shows 11 unless it is told otherwise. */
const [KEPT_DIGITS, SHOWN_DIGITS] = [15, 11];
/** A time that Excel holds exactly. Its calendar is wrong before March 1900. */
const PLAIN_TIME = /^(?:19(?!00)|[2-9]\d)\d\d-\d\d-\d\d( \d\d:\d\d:\d\d)?$/;

export async function writeXlsx(job: Job, rows: ExportedRows, path: string): Promise<RowsExported> {
  let written = 0;
  const notes = await writeWorkbook(path, async (book) => {
    written = await writeTable(job, book, rows, { name: "Rows" });
  });
  return { rows: written, guardedCells: 0, ...(notes.length > 0 && { notes }) };
}

interface TableLayout {
  name: string;
  /** What a row of it is called, in the plural. */
  holds?: string;
  frozenColumns?: number;
  /** SQL for one more value of each row, and the looks of that row's cells by their positions. */
  looks?: { sql: string; of: (value: Plain) => (position: number) => Look | undefined };
  /** The most characters that a column is made wide for. */
  widest?: number;
}

/** Writes as many rows as a sheet holds, and gives their number. */
export async function writeTable(
  job: Job,
  book: Workbook,
  { query, columns }: ExportedRows,
  { name, holds = "rows", frozenColumns, looks, widest = 48 }: TableLayout,
): Promise<number> {
  const texts = columns.map(({ name, written }) => `${written ?? quoteName(name)}::VARCHAR`);
  const outputs = [...texts, looks?.sql ?? "NULL"].map((sql, at) => `${sql} AS c${at}`);
  const total = await job.count(`(${query})`);
  const kept = await job.store("sheet", `SELECT ${outputs.join(", ")} FROM (${query}) LIMIT ${SHEET_ROWS}`);
  if (total > kept.rows)
    book.note(
      `A sheet holds ${formatCount(SHEET_ROWS)} rows under its header, so ${name} leaves out the last ${formatCount(total - kept.rows)} of ${formatCount(total)} ${holds}. A CSV file holds them all.`,
    );
  const lengths = await job.one<Record<string, number | null>>(
    `SELECT ${columns.map((_, at) => `max(length(c${at})) AS c${at}`).join(", ")} FROM (FROM ${kept.table} LIMIT ${ROWS_FOR_WIDTHS})`,
  );
  // A header also has its filter's button.
  const widths = columns.map(({ name }, at) =>
    Math.min(widest, Math.max(name.length + 5, (lengths[`c${at}`] ?? 0) + 4)),
  );
  let written = 0;
  await book.sheet({ name, widths, header: columns.map(({ name }) => name), frozenColumns }, (sheet) =>
    job.stream(`FROM ${kept.table}`, async (batch) => {
      const extras = batch[columns.length] ?? [];
      function* rows(): Generator<SheetCell[]> {
        for (const [row, extra] of extras.entries()) {
          const lookAt = looks?.of(extra);
          yield columns.map((column, at) => {
            const cell = sheetCell(batch[at]?.[row] as string | null, column);
            cell.look = lookAt?.(at);
            return cell;
          });
        }
      }
      await sheet.add(rows());
      job.advance((written += extras.length) / kept.rows, written);
    }),
  );
  await job.scratch.drop([kept.table]);
  return kept.rows;
}

/** A value has its type wherever Excel would then show just what was written. Anything else is text. */
function sheetCell(text: string | null, { category }: ExportedColumn): SheetCell {
  if (text === null) return { value: null };
  if (category === "boolean" && (text === "true" || text === "false")) return { value: text === "true" };
  const number = category === "number" && PLAIN_NUMBER.exec(text);
  if (number && !Object.is(Number(text), -0) && text.replace(/^[-0.]+|\./g, "").length <= KEPT_DIGITS) {
    const decimals = number[1]?.length ?? 0;
    const isShown = text.length <= SHOWN_DIGITS && String(Number(text)) === text;
    if (isShown) return { value: Number(text) };
    if (decimals <= KEPT_DIGITS) return { value: Number(text), format: (0).toFixed(decimals) };
  }
  const time = category === "time" && PLAIN_TIME.exec(text);
  const date = time && new Date(`${text.replace(" ", "T")}${time[1] ? "Z" : ""}`);
  if (time && date && !Number.isNaN(Number(date)) && date.toISOString().startsWith(text.replace(" ", "T")))
    return { value: date, format: time[1] ? "yyyy-mm-dd hh:mm:ss" : "yyyy-mm-dd" };
  return { value: text };
}
