import type { LocalFile } from "../format.ts";
import { assertColumnCount, assertFieldSize } from "../limits.ts";
import type { SheetPiece, SheetRow } from "./book.ts";
import { isoCell, numberCell, type Cell } from "./cell-values.ts";
import { PLAIN } from "./number-styles.ts";
import type { Attributes, XmlHandlers } from "./part-xml.ts";
import type { Archive } from "./workbook-archive.ts";
import { isTrue, StringText, unescapeText, type Sheet, type Workbook } from "./workbook.ts";

const LAST_ROW = 1_048_576;

/** A sheet's rows that hold a value, a piece of the file at a time. */
export async function* sheetRows(
  file: LocalFile,
  archive: Archive,
  workbook: Workbook,
  sheet: Sheet,
): AsyncGenerator<SheetPiece> {
  if (!archive.has(sheet.part)) throw new Error("The workbook lacks a sheet that it names.");
  const reader = new RowReader(file, workbook);
  let calculated: Set<number> | undefined;
  for await (const fraction of archive.pieces(sheet.part, reader)) {
    const rows = reader.rows.splice(0);
    for (const row of rows) {
      for (const column of reader.zerosIn(row)) {
        calculated ??= await calculatedColumns(file, archive, workbook, sheet);
        if (calculated.has(column)) continue;
        row.cells[column] = undefined;
        reader.uncalculated++;
      }
    }
    yield {
      rows: rows.filter(({ cells }) => cells.some(Boolean)),
      fraction,
      uncalculated: reader.uncalculated,
    };
  }
}

/**
 * A writer that cannot calculate saves 0 for each formula. A zero is a true result only in a column where
 * some formula has another, which may be anywhere in the sheet.
 */
async function calculatedColumns(
  file: LocalFile,
  archive: Archive,
  workbook: Workbook,
  sheet: Sheet,
): Promise<Set<number>> {
  const reader = new RowReader(file, workbook);
  const reading = archive.pieces(sheet.part, reader);
  while (!(await reading.next()).done) reader.rows.length = 0;
  return reader.calculated;
}

class RowReader implements XmlHandlers {
  readonly rows: SheetRow[] = [];
  /** In a workbook that awaits calculation, the columns in which a formula has a result other than 0. */
  readonly calculated = new Set<number>();
  uncalculated = 0;
  /** In such a workbook, the columns of each row whose formula has the result 0. */
  private readonly zeros = new WeakMap<SheetRow, number[]>();
  /** By column, the last row that an array formula fills. Only its first cell holds the formula. */
  private readonly arrayEnds: number[] = [];
  private readonly inline = new StringText();
  private row: SheetRow = { number: 0, cells: [] };
  private cell: Attributes = {};
  private column = -1;
  private value = "";
  private inValue = false;
  private hasValue = false;
  private hasFormula = false;

  constructor(
    private readonly file: LocalFile,
    private readonly workbook: Workbook,
  ) {}

  zerosIn(row: SheetRow): number[] {
    return this.zeros.get(row) ?? [];
  }

  open(name: string, attributes: () => Attributes): void {
    if (name === "c") {
      this.cell = attributes();
      this.column = this.cell.r === undefined ? this.column + 1 : columnOf(this.cell.r);
      this.value = "";
      this.hasValue = false;
      this.hasFormula = this.row.number <= (this.arrayEnds[this.column] ?? 0);
    } else if (name === "v") this.inValue = this.hasValue = true;
    else if (name === "f") this.openFormula(attributes());
    else if (name === "row") this.openRow(attributes());
    else this.inline.open(name);
  }

  private openRow({ r }: Attributes): void {
    const next = this.row.number + 1;
    const number = Number(r ?? next);
    if (!Number.isInteger(number) || number < next || number > Math.max(next, LAST_ROW)) {
      throw new Error("A row is out of its place.");
    }
    this.row = { number, cells: [] };
    this.column = -1;
  }

  private openFormula({ t: type, ref = "" }: Attributes): void {
    this.hasFormula = true;
    const [, letters, lastRow] = (type === "array" && /:([A-Z]{1,3})(\d+)$/.exec(ref)) || [];
    if (letters === undefined) return;
    for (let column = this.column; column <= columnOf(letters); column++)
      this.arrayEnds[column] = Number(lastRow);
  }

  text(text: string): void {
    if (this.inValue) this.value += text;
    else this.inline.text(text);
  }

  close(name: string): void {
    if (name === "v") this.inValue = false;
    else if (name === "c") this.keep(this.readCell());
    else if (name !== "row") this.inline.close(name);
    else if (this.row.cells.length > 0) this.rows.push(this.row);
  }

  private keep(cell: Cell | null): void {
    if (cell === null || cell.text === "") return;
    assertColumnCount(this.file.name, this.column + 1);
    assertFieldSize(this.file.name, cell.text.length);
    if (this.column < 0 || this.row.cells[this.column]) throw new Error("A cell is out of its place.");
    this.row.cells[this.column] = cell;
    if (!this.hasFormula || !this.workbook.awaitsCalculation) return;
    if (this.cell.t === "b" || !/^0(\.0+)?$/.test(this.value)) this.calculated.add(this.column);
    else if (this.zeros.has(this.row)) this.zerosIn(this.row).push(this.column);
    else this.zeros.set(this.row, [this.column]);
  }

  private readCell(): Cell | null {
    const { t: type, s: style } = this.cell;
    const { workbook } = this;
    if (type === "inlineStr") return { text: this.inline.take() || this.value, kind: "text" };
    if (type === "str" && this.hasValue) return { text: unescapeText(this.value), kind: "text" };
    const value = this.value.trim();
    if (value === "") {
      if (this.hasFormula) this.uncalculated++;
      return null;
    }
    if (type === "s") {
      const text = workbook.strings[Number(value)];
      if (text === undefined) throw new Error("A cell refers to text that the workbook lacks.");
      return { text, kind: "text" };
    }
    if (type === "b") return { text: String(isTrue(value)), kind: "boolean" };
    if (type === "e") return { text: value, kind: "error" };
    if (type === "d") return isoCell(value);
    return numberCell(value, workbook.styles[Number(style ?? 0)] ?? PLAIN, workbook.countsFrom1904);
  }
}

/** The position, from 0, of the column in a reference such as `AB12`. */
export function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) >= 65; at++)
    column = column * 26 + (reference.charCodeAt(at) & 31);
  return column - 1;
}
