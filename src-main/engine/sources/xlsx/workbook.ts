import { posix } from "node:path";
import { numberStyle, type NumberStyle } from "./number-styles.ts";
import { decodeEntities, type XmlHandlers } from "./part-xml.ts";
import type { Archive } from "./workbook-archive.ts";

export interface Sheet {
  name: string;
  part: string;
  hidden: boolean;
}

/** What the cells of any sheet refer to. */
export interface Workbook {
  sheets: Sheet[];
  strings: string[];
  styles: NumberStyle[];
  countsFrom1904: boolean;
  /** Its writer asks Excel to calculate every formula on opening, as those do that cannot calculate. */
  awaitsCalculation: boolean;
}

interface Link {
  id: string;
  /** The last word of its type, such as "worksheet". */
  kind: string;
  part: string;
}

export async function mainPart(archive: Archive): Promise<string> {
  const links = await readLinks(archive, "");
  return links.find(({ kind }) => kind === "officeDocument")?.part ?? "xl/workbook.xml";
}

export async function readWorkbook(archive: Archive, main: string): Promise<Workbook> {
  const links = await readLinks(archive, main);
  const partOf = (wanted: string): string => links.find(({ kind }) => kind === wanted)?.part ?? "";
  const sheets: Sheet[] = [];
  let countsFrom1904 = false;
  let awaitsCalculation = false;
  await archive.parse(main, {
    open(name, attributes) {
      if (name === "workbookPr") countsFrom1904 = isTrue(attributes().date1904);
      if (name === "calcPr") awaitsCalculation = isTrue(attributes().fullCalcOnLoad);
      if (name !== "sheet") return;
      const { name: title = "", state = "visible", ...rest } = attributes();
      const id = Object.entries(rest).find(([key]) => key.endsWith(":id"))?.[1];
      const link = links.find((candidate) => candidate.id === id);
      // A module of macros is listed as a sheet with no id.
      if (id && link === undefined) throw new Error("The workbook lacks a sheet that it names.");
      if (link?.kind !== "worksheet") return;
      sheets.push({
        name: unescapeText(decodeEntities(title)),
        part: link.part,
        hidden: state !== "visible",
      });
    },
  });
  const strings = await readStrings(archive, partOf("sharedStrings"));
  const styles = await readStyles(archive, partOf("styles"));
  return { sheets, strings, styles, countsFrom1904, awaitsCalculation };
}

export function isTrue(written: string | undefined): boolean {
  return written === "1" || written === "true";
}

async function readLinks(archive: Archive, owner: string): Promise<Link[]> {
  const folder = posix.dirname(owner);
  const links: Link[] = [];
  await archive.parse(posix.join(folder, "_rels", `${posix.basename(owner)}.rels`), {
    open(name, attributes) {
      if (name !== "Relationship") return;
      const { Id: id = "", Type: type = "", Target: target = "" } = attributes();
      const part = target.startsWith("/") ? target.slice(1) : posix.join(folder, target);
      links.push({ id, kind: posix.basename(type), part: decodeEntities(part) });
    },
  });
  return links;
}

/** Gathers the runs of a string, without the phonetic guides that sit among them. */
export class StringText implements XmlHandlers {
  private gathered = "";
  private inText = false;
  private inGuide = false;

  open(name: string): void {
    if (name === "t") this.inText = !this.inGuide;
    else if (name === "rPh") this.inGuide = true;
  }

  close(name: string): void {
    if (name === "t") this.inText = false;
    else if (name === "rPh") this.inGuide = false;
  }

  text(text: string): void {
    if (this.inText) this.gathered += text;
  }

  take(): string {
    const text = this.gathered;
    this.gathered = "";
    return unescapeText(text);
  }
}

/** Excel writes a character that XML cannot hold as `_x000D_`. */
export function unescapeText(text: string): string {
  if (!text.includes("_x")) return text;
  return text.replace(/_x([\da-fA-F]{4})_/g, (_all, code: string) => String.fromCharCode(parseInt(code, 16)));
}

async function readStrings(archive: Archive, part: string): Promise<string[]> {
  const strings: string[] = [];
  const current = new StringText();
  await archive.parse(part, {
    open: current.open.bind(current),
    text: current.text.bind(current),
    close(name) {
      if (name === "si") strings.push(current.take());
      else current.close(name);
    },
  });
  return strings;
}

async function readStyles(archive: Archive, part: string): Promise<NumberStyle[]> {
  // Without them, dates would pass for numbers.
  if (part !== "" && !archive.has(part)) throw new Error("The workbook lacks the styles that it names.");
  const patterns = new Map<number, string>();
  const styles: NumberStyle[] = [];
  let inCellStyles = false;
  await archive.parse(part, {
    open(name, attributes) {
      if (name === "cellXfs") inCellStyles = true;
      if (name !== "numFmt" && !(name === "xf" && inCellStyles)) return;
      const { numFmtId = "0", formatCode = "" } = attributes();
      const id = Number(numFmtId);
      if (name === "numFmt") patterns.set(id, decodeEntities(formatCode));
      else styles.push(numberStyle(id, patterns.get(id)));
    },
    close(name) {
      if (name === "cellXfs") inCellStyles = false;
    },
  });
  return styles;
}
