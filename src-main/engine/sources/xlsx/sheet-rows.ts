import type { LocalFile } from "../format.ts";
import { assertColumnCount, assertFieldSize } from "../limits.ts";
import { isoCell, numberCell, type Cell } from "./cell-values.ts";
import type { Archive, Attributes, XmlHandlers } from "./workbook-archive.ts";
import { StringText, unescapeText, type Sheet, type Workbook } from "./workbook.ts";

export interface SheetRow {
  /** As Excel numbers it, from 1. */
  number: number;
  /** From column A, with holes for empty cells. */
  cells: (Cell | undefined)[];
}

export interface SheetPiece {
  rows: SheetRow[];
  fraction: number;
  /** Formulas so far that were saved without a result. */
  uncalculated: number;
}

/** A sheet's rows that hold a value, a piece of the file at a time. */
export async function* sheetRows(
  file: LocalFile,
  archive: Archive,
  workbook: Workbook,
  sheet: Sheet,
): AsyncGenerator<SheetPiece> {
  if (!archive.has(sheet.part)) throw new Error("The workbook lacks a sheet that it names.");
  const reader = new RowReader(file, workbook);
  for await (const fraction of archive.pieces(sheet.part, reader)) {
    yield { rows: reader.rows.splice(0), fraction, uncalculated: reader.uncalculated };
  }
}

class RowReader implements XmlHandlers {
  readonly rows: SheetRow[] = [];
  uncalculated = 0;
  private readonly inline = new StringText();
  private row: SheetRow = { number: 0, cells: [] };
  private cell: Attributes = {};
  private column = -1;
  private value = "";
  private inValue = false;
  private hasFormula = false;

  constructor(
    private readonly file: LocalFile,
    private readonly workbook: Workbook,
  ) {}

  open(name: string, attributes: () => Attributes): void {
    if (name === "c") {
      this.cell = attributes();
      this.column = this.cell.r === undefined ? this.column + 1 : columnOf(this.cell.r);
      this.value = "";
      this.hasFormula = false;
    } else if (name === "v") this.inValue = true;
    else if (name === "f") this.hasFormula = true;
    else if (name === "row") {
      this.row = { number: Number(attributes().r ?? this.row.number + 1), cells: [] };
      this.column = -1;
    } else this.inline.open(name);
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
    this.row.cells[this.column] = cell;
  }

  private readCell(): Cell | null {
    const { t: type, s: style } = this.cell;
    const { value, workbook } = this;
    if (type === "inlineStr") return { text: this.inline.take() || value, kind: "text" };
    if (type === "str") return { text: unescapeText(value), kind: "text" };
    if (value === "") {
      if (this.hasFormula) this.uncalculated++;
      return null;
    }
    if (type === "s") {
      const text = workbook.strings[Number(value)];
      if (text === undefined) throw new Error("A cell refers to text that the workbook lacks.");
      return { text, kind: "text" };
    }
    if (type === "b") return { text: String(value === "1" || value === "true"), kind: "boolean" };
    if (type === "e") return { text: value, kind: "error" };
    if (type === "d") return isoCell(value);
    return numberCell(value, workbook.styles[Number(style ?? 0)] ?? "number", workbook.countsFrom1904);
  }
}

/** The position, from 0, of the column in a reference such as `AB12`. */
function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) >= 65; at++)
    column = column * 26 + (reference.charCodeAt(at) & 31);
  return column - 1;
}
