import { constants, crc32, deflateRawSync } from "node:zlib";
import { strToU8, Zip, ZipPassThrough, type ZipInputFile } from "fflate";

const COLUMNS = 20;
const ROWS_A_BLOCK = 50;
const PARTS = {
  "xl/workbook.xml": '<workbook><sheets><sheet name="Data" sheetId="1" r:id="s"/></sheets></workbook>',
  "xl/_rels/workbook.xml.rels":
    '<Relationships><Relationship Id="s" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet" Target="sheet.xml"/></Relationships>',
};

function row(cell: (column: number) => string): string {
  const cells = Array.from(
    { length: COLUMNS },
    (_, at) => `<c t="inlineStr"><is><t>${cell(at)}</t></is></c>`,
  );
  return `<row>${cells.join("")}</row>`;
}

/** A workbook of text that unpacks to nearly `bytes`. One block of rows is packed once, and repeated. */
export function largeWorkbook(bytes: number): Buffer {
  const head = Buffer.from(`<worksheet><sheetData>${row((column) => `c${column}`)}`);
  const rows = Array.from({ length: ROWS_A_BLOCK }, (_, at) => row(() => `note ${at}`.padEnd(1000, "x")));
  const block = Buffer.from(rows.join(""));
  const tail = Buffer.from("</sheetData></worksheet>");
  const blocks = Math.floor(bytes / block.length);
  const repeated = (part: Buffer): Buffer[] => Array.from({ length: blocks }, () => part);
  const plain = [head, ...repeated(block), tail];
  const pack = (part: Buffer): Buffer => deflateRawSync(part, { finishFlush: constants.Z_FULL_FLUSH });

  const written: Uint8Array[] = [];
  const zip = new Zip((_error, data) => written.push(data));
  for (const [name, text] of Object.entries(PARTS)) {
    const part = new ZipPassThrough(name);
    zip.add(part);
    part.push(strToU8(text), true);
  }
  const sheet: ZipInputFile = {
    ...{ filename: "xl/sheet.xml", compression: 8 },
    size: plain.reduce((sum, part) => sum + part.length, 0),
    crc: plain.reduce((sum, part) => crc32(part, sum), 0),
  };
  zip.add(sheet);
  sheet.ondata?.(null, Buffer.concat([pack(head), ...repeated(pack(block)), deflateRawSync(tail)]), true);
  zip.end();
  return Buffer.concat(written);
}
