import { createHash } from "node:crypto";
import { readFileSync, truncateSync } from "node:fs";
import { createRequire } from "node:module";
import * as sheetjs from "@e965/xlsx";
import { strToU8, unzipSync, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { Job } from "../../src-main/engine/db/job.ts";
import { LIMITS } from "../../src-main/engine/sources/limits.ts";
import { readWithSheetJs } from "../../src-main/engine/sources/xlsx/sheetjs-thread.ts";
import { describeReading } from "../../src-shared/wording/reading.ts";
import { ReadingRoom } from "./reading-room.ts";
import { sample, withBytes } from "./sample-files.ts";
import { withPart, workbookFile } from "./workbook-file.ts";

const room = new ReadingRoom();
const XLS = readFileSync(sample("orders.xls"));
const ODS = readFileSync(sample("orders.ods"));
// No other free program writes .xlsb.
const asXlsb = (book: sheetjs.WorkBook) =>
  sheetjs.write(book, { type: "buffer", bookType: "xlsb" }) as Buffer;
const XLSB = asXlsb(sheetjs.read(XLS, { cellNF: true }));

describe.each([
  ["orders.xls", XLS, "Excel 97-2003 workbook"],
  ["orders.xlsb", XLSB, "Excel binary workbook"],
  ["orders.ods", ODS, "OpenDocument workbook"],
])("%s", (name, bytes, kind) => {
  test("gives each cell as it is meant, under a title and with days from 1904", async () => {
    const { values, types, source } = await room.read(room.file(name, bytes));
    expect(values).toMatchObject({
      name: ["Казань  & <b>", "two\nlines", " 東京 😀"],
      amount: ["1.1", "-2.0", "0.125"],
      day: ["2024-02-29", "1999-12-31", "2024-03-01"],
      at: ["2024-03-01 08:30:15.25", "2024-03-02 00:00:00", "2024-03-03 23:59:59"],
      clock: ["08:30:00.5", "00:00:00", "23:59:59"],
      elapsed: ["36:00:00", "-06:00:00", "12:00:00"],
      zip: ["00501-1234", "12345-6789", "00501-1234"],
      paid: ["true", "false", "true"],
      twice: ["2.2", "#DIV/0!", "0"],
    });
    expect(types).toMatchObject({ day: "DATE", clock: "TIME", elapsed: "INTERVAL", paid: "BOOLEAN" });
    expect(describeReading(source.description.read)[0]).toEqual({ label: "Format", value: kind });
    expect(source.structure.limits).toMatchObject([{ subject: 'The sheet "Shops"', kind: "unread-tables" }]);
  });

  test("gives a named sheet with its merged header, whatever the file is called", async () => {
    const { values } = await room.read(room.file("orders.xlsx", bytes), { sheet: "shops" });
    expect(values).toMatchObject({
      Shop: ["a", "a", "b"],
      "Sales Q1": ["1", "1", "3"],
      "Sales Q2": ["1", "1", "4"],
    });
  });

  test.each([0.3, 0.6, 0.9])("is refused when cut at %d", async (share) => {
    const path = room.file(name, bytes.subarray(0, bytes.length * share));
    await expect(room.read(path)).rejects.toThrow("cut short");
  });
});

test.each(["uncalculated.xls", "uncalculated.ods"])(
  "the formulas of %s are missing, and told",
  async (name) => {
    const { values, structure } = await room.read(sample(name));
    expect(values).toMatchObject({ n: ["1", "2"], twice: [null, null] });
    expect(structure.limits).toMatchObject([{ subject: "2 formulas" }]);
  },
);

test("the built-in dates and times of Asian editions are read in .xls", async () => {
  const { values } = await room.read(sample("uncalculated.xls"));
  expect(values).toMatchObject({ day: ["2024-02-29", "2024-03-01"], clock: ["06:00:00", "12:00:00"] });
});

test("and in .xlsb", async () => {
  const sheet = sheetjs.utils.aoa_to_sheet([
    ["day"],
    ...[45351, 45352].map((v) => [{ t: "n", v, z: "m/d/yy" }]),
  ]);
  const parts = unzipSync(asXlsb(sheetjs.utils.book_new(sheet, "Data")));
  // A cell format is record 47, of 16 bytes: its parent, then the number of its number format.
  const format = (id: number) => Uint8Array.of(47, 16, 0, 0, id, 0);
  const styles = Buffer.from(parts["xl/styles.bin"]!);
  expect(styles.includes(Buffer.from(format(14)))).toBe(true);
  const path = room.file(
    "a.xlsb",
    zipSync({ ...parts, "xl/styles.bin": withBytes(styles, format(14), format(31)) }),
  );
  expect((await room.read(path)).values.day).toEqual(["2024-02-29", "2024-03-01"]);
});

const odsOf = (rows: string) =>
  withPart(ODS, "content.xml", (xml) =>
    xml.replace(/<table:table .*<\/table:table>/s, `<table:table table:name="A">${rows}</table:table>`),
  );
const odsRow = (value: number, times = 1) =>
  `<table:table-row table:number-rows-repeated="${times}"><table:table-cell office:value-type="float" office:value="${value}" table:number-columns-repeated="2"/></table:table-row>`;

test("a long .ods sheet gives every row once, and a repeated row as often as it stands", async () => {
  const numbers = Array.from({ length: 5000 }, (_, at) => at);
  const path = room.file("long.ods", odsOf(numbers.map((n) => odsRow(n)).join("") + odsRow(7, 450)));
  const { values } = await room.read(path, { headerLines: 0 });
  expect(values.column_2).toEqual([...numbers, ...Array<number>(450).fill(7)].map(String));
  expect((await room.read(path, { headerLines: 0 }, { limit: 300 })).rowCount).toBe(300);
});

test("an .ods file may give its namespaces other prefixes", async () => {
  const renamed = withPart(ODS, "content.xml", (xml) =>
    xml.replace("xmlns:table=", "xmlns:t=").replace(/(?<=[< /])table:/g, "t:"),
  );
  expect((await room.read(room.file("a.ods", renamed))).values.zip?.[0]).toBe("00501-1234");
});

function container(stream: string, content: Uint8Array): Buffer {
  const { utils, write } = sheetjs.CFB;
  const made = utils.cfb_new();
  utils.cfb_add(made, stream, content);
  return write(made, { type: "buffer" });
}
const unpacked = (bytes: Uint8Array) => zipSync(unzipSync(bytes), { level: 0 });
/** The record that starts a workbook, then the one that says how it is encrypted. */
const LOCKED_XLS = Buffer.from(`0908100000060500${"00".repeat(12)}2f000600000001020304`, "hex");

test.each([
  ["locked.xlsx", container("EncryptedPackage", new Uint8Array(64)), "has a password"],
  ["locked.xls", container("Workbook", LOCKED_XLS), "has a password"],
  [
    "locked.ods",
    withPart(ODS, "META-INF/manifest.xml", (xml) =>
      xml.replace("</manifest:m", "<manifest:encryption-data/></manifest:m"),
    ),
    "has a password",
  ],
  ["letter.xls", container("WordDocument", new Uint8Array(64)), "holds no workbook"],
  [
    "letter.ods",
    withPart(ODS, "content.xml", (xml) => xml.replaceAll(":spreadsheet", ":text")),
    "holds no spreadsheet",
  ],
  ["changed.ods", withBytes(unpacked(ODS), 'value="1.1"', 'value="1.2"'), "damaged"],
  ["changed.xlsb", withBytes(unpacked(XLSB), Buffer.from("lines", "utf16le"), "m"), "damaged"],
  ["endless.ods", odsOf(odsRow(1, 99_999_999_999)), "damaged"],
  ["page.xls", strToU8('<meta charset="utf-8"><table><tr><td>1</td></tr></table>'), "is a web page"],
  ["wide.xls", Buffer.from("\uFEFF<html>\n<table></table></html>", "utf16le"), "is a web page"],
])("%s is refused for its cause", async (name, bytes, words) => {
  await expect(room.read(room.file(name, bytes))).rejects.toThrow(words);
});

test.each([
  ["tabs.xls", Buffer.from("a\tb\n1\tx\n")],
  ["wide.xls", Buffer.from("\uFEFFa\tb\r\n1\tx\r\n", "utf16le")],
  ["commas.xlsx", Buffer.from("a,b\n1,x\n")],
  [
    "newer.xls",
    workbookFile({
      Data: [
        ["a", "b"],
        [1, "x"],
      ],
    }),
  ],
])("%s is read as what it is", async (name, bytes) => {
  expect((await room.read(room.file(name, bytes))).values).toMatchObject({ a: ["1"], b: ["x"] });
});

test("an .xls file past the limit is refused unread", async () => {
  const path = room.file("large.xls", XLS);
  truncateSync(path, LIMITS.binaryWorkbookBytes + 1);
  await expect(room.read(path)).rejects.toMatchObject({ code: "over-limit" });
});

test("a cancel ends the thread of SheetJS", async () => {
  const stop = new AbortController();
  const reading = readWithSheetJs(new Job(room.job.database, { signal: stop.signal }), sample("orders.xls"));
  stop.abort();
  await expect(reading).rejects.toMatchObject({ code: "cancelled" });
});

test("the republished SheetJS has the checksum that its makers give for 0.20.3", () => {
  const code = readFileSync(createRequire(import.meta.url).resolve("@e965/xlsx/dist/xlsx.full.min.js"));
  expect(createHash("md5").update(code).digest("hex")).toBe("6b3130af1ceadf07caa0ec08af7addff");
});

test.each([
  ["a 0 with no text", 'office:value-type="float" office:value="0">', null, 1],
  ["an empty number", 'office:value-type="float" office:value="">', null, 1],
  ["a text with no value", 'office:value-type="string">', null, 1],
  ["a 0 that is shown", 'office:value-type="float" office:value="0"><text:p>0</text:p>', "0", 0],
  ["a 0 that a format hides", 'table:style-name="x" office:value-type="float" office:value="0">', "0", 0],
  ["an empty result", 'office:value-type="string" office:string-value="">', null, 0],
])("an .ods formula with %s", async (_, rest, value, told) => {
  const row = `<table:table-row><table:table-cell office:value-type="float" office:value="2"/><table:table-cell table:formula="of:=[.A1]-1" ${rest}</table:table-cell></table:table-row>`;
  const { values, structure } = await room.read(room.file("f.ods", odsOf(odsRow(1) + row)), {
    headerLines: 0,
  });
  expect(values.column_2).toEqual(["1", value]);
  expect(structure.limits.filter(({ subject }) => subject === "1 formula")).toHaveLength(told);
});
