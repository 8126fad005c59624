import type { LocalFile } from "../format.ts";
import { assertColumnCount, assertFieldSize, LIMITS } from "../limits.ts";
import type { SheetRow } from "./book.ts";
import { isoCell, numberCell, type Cell } from "./cell-values.ts";
import type { NumberStyle } from "./number-styles.ts";
import type { OdsStyles } from "./ods-styles.ts";
import { decodeEntities, type Attributes, type XmlHandlers } from "./part-xml.ts";
import { isTrue } from "./workbook.ts";

const OASIS = ["office", "table", "text", "style"].map((name) => [name, name]);
export const ODS_PREFIXES: Record<string, string> = {
  ...Object.fromEntries(
    [...OASIS, ["datastyle", "number"], ["drawing", "draw"], ["manifest", "manifest"]].map(
      ([name = "", prefix = ""]) => [`urn:oasis:names:tc:opendocument:xmlns:${name}:1.0`, prefix],
    ),
  ),
  "urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0": "calcext",
};

/** That of LibreOffice's largest sheets. */
const LAST_ROW = 16_777_216;
/** These hold texts or tables that are no cell's value. */
const ASIDE = /^(draw:|office:annotation$|text:ruby-text$|table:(shapes|tracked-changes|dde-links)$)/;
const DURATION = /^(-?)P(?:0+Y)?(?:0+M)?(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?)?$/;
const CLOCK: NumberStyle = { means: "time", decimals: 3 };

/** A row, and how many times it stands in succession. */
export interface RowRun extends SheetRow {
  times: number;
}

export interface OdsSheet {
  name: string;
  hidden: boolean;
  /** Those read so far that hold a value. The caller takes them away. */
  runs: RowRun[];
  uncalculated: number;
  isFinished: boolean;
}

/** Reads `content.xml`, which holds every sheet. */
export class OdsReader implements XmlHandlers {
  readonly prefixes = ODS_PREFIXES;
  readonly sheets: OdsSheet[] = [];
  isSpreadsheet = false;
  private sheet: OdsSheet | undefined;
  private countsFrom1904 = false;
  private asideDepth = 0;
  private columnStyles: (string | undefined)[] = [];
  private rowStyle: string | undefined;
  private row: RowRun = { number: 0, cells: [], times: 1 };
  private column = 0;
  private cell: Attributes = {};
  private paragraphs: string[] = [];
  private inParagraph = false;

  constructor(
    private readonly file: LocalFile,
    private readonly styles: OdsStyles,
    /** Whether to read the next row of the sheet at this position. */
    private readonly wants: (sheet: OdsSheet, at: number) => boolean = () => false,
  ) {}

  open(name: string, attributes: () => Attributes): void {
    if (this.asideDepth > 0) this.asideDepth++;
    else if (name === "table:table-cell" || name === "table:covered-table-cell") {
      this.cell = attributes();
      this.paragraphs = [];
    } else if (name === "text:p" || name === "text:h") {
      this.paragraphs.push("");
      this.inParagraph = true;
    } else if (name === "table:table-row") {
      if (this.sheet && this.wants(this.sheet, this.sheets.length - 1)) this.openRow(attributes());
      else this.asideDepth = 1;
    } else if (ASIDE.test(name) || (name === "table:table" && this.sheet)) this.asideDepth = 1;
    else if (this.inParagraph) this.openSpace(name, attributes);
    else if (this.isSpreadsheet) this.openStructure(name, attributes());
    else if (name === "office:spreadsheet") this.isSpreadsheet = true;
    else this.styles.open(name, attributes);
  }

  private openRow(attributes: Attributes): void {
    const times = repeats(attributes["table:number-rows-repeated"]);
    this.row = { number: this.row.number + this.row.times, cells: [], times };
    this.rowStyle = attributes["table:default-cell-style-name"];
    this.column = 0;
  }

  private openSpace(name: string, attributes: () => Attributes): void {
    if (name === "text:tab") this.text("\t");
    else if (name === "text:line-break") this.text("\n");
    else if (name === "text:s") {
      const count = repeats(attributes()["text:c"]);
      assertFieldSize(this.file.name, count + (this.paragraphs.at(-1)?.length ?? 0));
      this.text(" ".repeat(count));
    }
  }

  private openStructure(name: string, attributes: Attributes): void {
    if (name === "table:null-date") {
      this.countsFrom1904 = attributes["table:date-value"]?.startsWith("1904") ?? false;
    } else if (name === "table:table-column") {
      const start = this.columnStyles.length;
      const end = start + repeats(attributes["table:number-columns-repeated"]);
      this.columnStyles.length = Math.min(end, LIMITS.columns);
      this.columnStyles.fill(attributes["table:default-cell-style-name"], start);
    } else if (name === "table:table") {
      this.sheet = {
        name: decodeEntities(attributes["table:name"] ?? `Sheet${this.sheets.length + 1}`),
        hidden: this.styles.hiddenSheets.has(attributes["table:style-name"] ?? ""),
        runs: [],
        uncalculated: 0,
        isFinished: false,
      };
      this.sheets.push(this.sheet);
      this.columnStyles = [];
      this.row = { number: 0, cells: [], times: 1 };
    }
  }

  text(text: string): void {
    if (this.asideDepth > 0) return;
    if (this.inParagraph) this.paragraphs.push((this.paragraphs.pop() ?? "") + text);
    else if (!this.isSpreadsheet) this.styles.text(text);
  }

  close(name: string): void {
    if (this.asideDepth > 0) this.asideDepth--;
    else if (name === "text:p" || name === "text:h") this.inParagraph = false;
    else if (this.sheet === undefined) this.styles.close(name);
    else if (name === "table:table-cell") this.keep(this.sheet, this.readCell());
    else if (name === "table:covered-table-cell") this.keep(this.sheet, null);
    else if (name === "table:table-row" && this.row.cells.length > 0) {
      if (this.row.number + this.row.times - 1 > LAST_ROW) throw new Error("A row is out of its place.");
      this.sheet.runs.push(this.row);
    } else if (name === "table:table") {
      this.sheet.isFinished = true;
      this.sheet = undefined;
    }
  }

  private keep(sheet: OdsSheet, cell: Cell | null | "uncalculated"): void {
    const start = this.column;
    this.column += repeats(this.cell["table:number-columns-repeated"]);
    if (cell === "uncalculated") sheet.uncalculated += (this.column - start) * this.row.times;
    else if (cell !== null && cell.text !== "") {
      assertColumnCount(this.file.name, this.column);
      assertFieldSize(this.file.name, cell.text.length);
      for (let at = start; at < this.column; at++) this.row.cells[at] = cell;
    }
  }

  private readCell(): Cell | null | "uncalculated" {
    const { cell, paragraphs } = this;
    const type = cell["office:value-type"];
    const shown = paragraphs.join("\n");
    if (type === "error" || cell["calcext:value-type"] === "error") return { text: shown, kind: "error" };
    const value = cell[`office:${type ?? "string"}-value`] ?? cell["office:value"];
    const styleName = cell["table:style-name"] ?? this.rowStyle ?? this.columnStyles[this.column];
    if (cell["table:formula"] !== undefined && paragraphs.length === 0) {
      // A program that calculates also writes the text to show, unless a format hides it or it is empty.
      const isStandIn = type === "float" && Number(value) === 0 && styleName === undefined;
      if (value === undefined || isStandIn) return "uncalculated";
    }
    if (value === undefined) return { text: shown, kind: "text" };
    if (type === "boolean") return { text: String(isTrue(value.toLowerCase())), kind: "boolean" };
    if (type === undefined || type === "string") {
      const stated = cell["office:string-value"];
      return { text: stated ? decodeEntities(stated) : shown, kind: "text" };
    }
    // LibreOffice stores a boolean that came from Excel as a number.
    if (shown === "TRUE" || shown === "FALSE") return { text: shown.toLowerCase(), kind: "boolean" };
    const style = this.styles.of(styleName);
    if (type === "date") return dateCell(value, style);
    if (type !== "time") return value.trim() === "" ? null : numberCell(value, style, this.countsFrom1904);
    const days = daysIn(value);
    if (days === null) return { text: value, kind: "text" };
    return numberCell(String(days), "decimals" in style ? style : CLOCK, this.countsFrom1904);
  }
}

function repeats(written: string | undefined): number {
  const count = Number(written ?? 1);
  if (!Number.isSafeInteger(count) || count < 0) throw new Error("A count is not a whole number.");
  return count;
}

/** As in Excel, the format says whether midnight is a time of the day. */
function dateCell(written: string, { means }: NumberStyle): Cell {
  const day = written.replace(/T00:00:00(\.0+)?$/, "");
  return isoCell(means === "date and time" && !day.includes("T") ? `${day}T00:00:00` : day);
}

function daysIn(duration: string): number | null {
  const [, sign, days = 0, hours = 0, minutes = 0, seconds = 0] = DURATION.exec(duration) ?? [];
  if (sign === undefined) return null;
  const total = Number(days) + (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds)) / 86_400;
  return sign === "-" ? -total : total;
}
