import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";

export const MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
const RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/** Styles by number: a built-in date, a date and time, a time, elapsed hours, a postal code, and a unit in quotes. */
export const STYLE = { date: 1, dateTime: 2, time: 3, elapsed: 4, postal: 5, days: 6 };
/** The style of the format that a test gives. */
export const OWN_STYLE = 7;
const stylesXml = (format: string): string => `<styleSheet xmlns="${MAIN}">
  <numFmts>
    <numFmt numFmtId="164" formatCode="dd/mm/yyyy\\ hh:mm"/>
    <numFmt numFmtId="165" formatCode="00000"/>
    <numFmt numFmtId="166" formatCode="0.0 &quot;days&quot;"/>
    <numFmt numFmtId="167" formatCode="${format.replaceAll("<", "&lt;").replaceAll('"', "&quot;")}"/>
  </numFmts>
  <cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>
  <cellXfs>${[0, 14, 164, 21, 46, 165, 166, 167].map((id) => `<xf numFmtId="${id}"/>`).join("")}</cellXfs>
</styleSheet>`;

/** Text that starts with `<c` is a cell's own XML. */
type CellValue = string | number | null;

export function styled(value: number, style: number): string {
  return `<c s="${style}"><v>${value}</v></c>`;
}

function cellXml(value: CellValue): string {
  if (value === null) return "<c/>";
  if (typeof value === "number") return styled(value, 0);
  return value.startsWith("<c") ? value : `<c t="inlineStr"><is><t>${value}</t></is></c>`;
}

/** A workbook written out by the file format's rules, for cells that writing libraries cannot make. */
export function workbookFile(
  sheets: Record<string, CellValue[][]>,
  { strings = "", properties = "", hidden = "", format = "General", afterSheets = "" } = {},
): Uint8Array {
  const entries = Object.entries(sheets);
  const link = (id: string, kind: string, target: string): string =>
    `<Relationship Id="${id}" Type="${RELATIONSHIPS}/${kind}" Target="${target}"/>`;
  const listed = entries.map(
    ([name], at) => `<sheet name="${name}" r:id="s${at}" state="${name === hidden ? "hidden" : "visible"}"/>`,
  );
  const parts: Record<string, string> = {
    "_rels/.rels": `<Relationships>${link("w", "officeDocument", "xl/workbook.xml")}</Relationships>`,
    "xl/workbook.xml": `<workbook xmlns="${MAIN}" xmlns:r="${RELATIONSHIPS}"><workbookPr ${properties}/><sheets>${listed.join("")}</sheets>${afterSheets}</workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>
      ${link("a", "styles", "styles.xml")}${link("b", "sharedStrings", "/xl/sharedStrings.xml")}
      ${entries.map((_, at) => link(`s${at}`, "worksheet", `worksheets/${at}.xml`)).join("")}
    </Relationships>`,
    "xl/styles.xml": stylesXml(format),
    "xl/sharedStrings.xml": `<sst xmlns="${MAIN}">${strings}</sst>`,
  };
  entries.forEach(([, rows], at) => {
    const data = rows.map((cells) => `<row>${cells.map(cellXml).join("")}</row>`).join("");
    parts[`xl/worksheets/${at}.xml`] =
      `<worksheet xmlns="${MAIN}"><sheetData>${data}</sheetData></worksheet>`;
  });
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
}

/** The workbook with one part changed, or left out for null. Its checksums are sound. */
export function withPart(
  workbook: Uint8Array,
  part: string,
  change: (xml: string) => string | Uint8Array | null,
): Uint8Array {
  const { [part]: bytes = new Uint8Array(), ...others } = unzipSync(workbook);
  const changed = change(strFromU8(bytes));
  if (changed === null) return zipSync(others);
  return zipSync({ ...others, [part]: typeof changed === "string" ? strToU8(changed) : changed });
}
