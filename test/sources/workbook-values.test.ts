import { expect, test } from "vitest";
import { ReadingRoom, type ReadTable } from "./reading-room.ts";
import { MAIN, OWN_STYLE, STYLE, styled, withPart, workbookFile } from "./workbook-file.ts";

const room = new ReadingRoom();
const read = (workbook: Uint8Array): Promise<ReadTable> => room.read(room.file("book.xlsx", workbook));
const SHEET = "xl/worksheets/0.xml";
/** 31 January 2024. */
const DAY = 45322;
const SECOND = 1 / 86400;

test.each([
  ["h:mm", 8.5 / 24, "TIME", "08:30:00"],
  ["h:mm", 45322.354166667, "TIMESTAMP", "2024-01-31 08:30:00"],
  ["h:mm AM/PM", DAY, "TIMESTAMP", "2024-01-31 00:00:00"],
  ["mm:ss.0", 61.5 * SECOND, "TIME", "00:01:01.5"],
  ["hh:mm:ss.000000", 1.000123 * SECOND, "TIME", "00:00:01.000123"],
  ["yyyy-mm-dd hh:mm:ss.000000", DAY + 1.123456 * SECOND, "TIMESTAMP", "2024-01-31 00:00:01.123456"],
  ["yyyy-mm-dd hh:mm:ss,000", DAY + 1.123 * SECOND, "TIMESTAMP", "2024-01-31 00:00:01.123"],
  ["yyyy-mm-ddThh:mm:ss.000000000Z", DAY + 0.5, "TIMESTAMP", "2024-01-31 12:00:00"],
  ["yyyy-mm-dd", DAY - 1e-10, "DATE", "2024-01-31"],
  ["yyyy-mm-dd", 60, "VARCHAR", "1900-02-29"],
  ["yyyy-mm-dd hh:mm", 0.5, "TIME", "12:00:00"],
  ["mmm", DAY, "DATE", "2024-01-31"],
  ['[=0]"";DD/MM/YYYY', DAY, "DATE", "2024-01-31"],
  ['[$-ja-JP-x-gannen]ggge"年"m"月"d"日";@', DAY, "DATE", "2024-01-31"],
  ["B2dd/mm/yyyy", DAY, "DATE", "2024-01-31"],
  ["[h]:mm", 0.25, "INTERVAL", "06:00:00"],
  ["[h]:mm:ss", 1000, "INTERVAL", "24000:00:00"],
  ["[mm]:ss.00", -90.25 * SECOND, "INTERVAL", "-00:01:30.25"],
  ["h:mm", 1.5, "INTERVAL", "36:00:00"],
  ["00000", 10001, "VARCHAR", "10001"],
  ["00000;@", 501, "VARCHAR", "00501"],
  ["00000_ ", 501, "VARCHAR", "00501"],
  ["00000\\-0000", 5011234, "VARCHAR", "00501-1234"],
  ["000-00-0000", 2345678, "VARCHAR", "002-34-5678"],
  ["[<=99999]00000;00000\\-0000", 5011234, "VARCHAR", "00501-1234"],
  ['0#" "##" "##" "##" "##', 123456789, "VARCHAR", "01 23 45 67 89"],
  ["000\\.000\\.000\\-00", 1234567890, "VARCHAR", "012.345.678-90"],
  ['"ID-"0000', 7, "VARCHAR", "ID-0007"],
  ["00000", 1.5, "DOUBLE", "1.5"],
  ["00.0", 7, "BIGINT", "7"],
  ["#,#00", 7, "BIGINT", "7"],
  ["00%", 1, "BIGINT", "1"],
  ['00 "days"', 7, "BIGINT", "7"],
  ['"$"00', 7, "BIGINT", "7"],
  ["0 h", 7, "BIGINT", "7"],
  ["[Red]General", 7, "BIGINT", "7"],
  ['0 "unclosed', 7, "BIGINT", "7"],
])("under the format %s, %d is the %s %s", async (format, value, type, text) => {
  const { types, values } = await read(
    workbookFile({ Data: [["x"], [styled(value, OWN_STYLE)]] }, { format }),
  );
  expect([types.x, values.x]).toEqual([type, [text]]);
});

test("times of which some run past midnight are all durations", async () => {
  const rows = [["x"], [styled(0.5, STYLE.time)], [styled(1.25, STYLE.time)]];
  const { types, values } = await read(workbookFile({ Data: rows }));
  expect([types.x, values.x]).toEqual(["INTERVAL", ["12:00:00", "30:00:00"]]);
});

test("a time that is written out, but is no real time, stays text", async () => {
  const written = ["2023-02-30", "2024-01-31T25:00:00", "99:00:00"];
  const cells = written.map((text) => `<c t="d"><v>${text}</v></c>`);
  const { values } = await read(workbookFile({ Data: [["a", "b", "c"], cells] }));
  expect([values.a, values.b, values.c].flat()).toEqual(written);
});

test.each([
  ['date1904="1"', '<x14:workbookPr xmlns:x14="urn:later"/>', 1462],
  ['date1904="true"', '<workbookPr xmlns="urn:later"/>', 1462],
  ["", '<x15:workbookPr xmlns:x15="urn:later" date1904="1"/>', 0],
])("with %s, the extension %s does not move the dates", async (properties, extension, earlier) => {
  const afterSheets = `<extLst><ext>${extension}</ext></extLst>`;
  const book = workbookFile(
    { Data: [["x"], [styled(DAY - earlier, STYLE.date)]] },
    { properties, afterSheets },
  );
  expect((await read(book)).values.x).toEqual(["2024-01-31"]);
});

test.each<[string, (xml: string) => string | Uint8Array]>([
  ["has a prefix", (xml) => xml.replace(/<(\/?)/g, "<$1x:").replace("xmlns=", "xmlns:x=")],
  ["is strict", (xml) => xml.replace(MAIN, "http://purl.oclc.org/ooxml/spreadsheetml/main")],
  ["is UTF-16", (xml) => Buffer.from(`\ufeff${xml}`, "utf16le")],
  ["declares Latin-1", (xml) => Buffer.from(`<?xml version="1.0" encoding="ISO-8859-1"?>${xml}`, "latin1")],
  [
    "has an extension's row",
    (xml) => xml.replace("</sheetData>", '$&<e:row xmlns:e="urn:e"><c><v>9</v></c></e:row>'),
  ],
  [
    "offers a choice and a fallback",
    (xml) =>
      xml.replace(
        /<row>(?!.*<row>).*<\/row>/,
        `<m:AlternateContent xmlns:m="http://schemas.openxmlformats.org/markup-compatibility/2006">
          <m:Choice>$&</m:Choice><m:Fallback>$&</m:Fallback>
        </m:AlternateContent>`,
      ),
  ],
])("a sheet whose XML %s gives the same cells", async (_name, change) => {
  const { values } = await read(withPart(workbookFile({ Data: [["x"], ["café"]] }), SHEET, change));
  expect(values.x).toEqual(["café"]);
});

test("a line break is a line feed, unless a carriage return is spelled out", async () => {
  const rows = [["x"], ["a\r\nb"], ["a\rb"], ["<![CDATA[a\r\nb]]>"], ["a&#13;\nb"], ["a_x000D_\r\nb"]];
  expect((await read(workbookFile({ Data: rows }))).values.x).toEqual([
    "a\nb",
    "a\nb",
    "a\nb",
    "a\r\nb",
    "a\r\nb",
  ]);
});

const AWAITING = { afterSheets: '<calcPr fullCalcOnLoad="1"/>' };
const formula = (result: number): string => `<c><f>A1</f><v>${result}</v></c>`;
const told = ({ structure }: ReadTable): string => structure.limits.map(({ subject }) => subject).join();

test("the zeros that a writer saves in place of results are missing, and that is told", async () => {
  const rows = [
    ["plain", "never", "array", "text"],
    [0, formula(0), '<c><f t="array" ref="C2:C3">A2:A3</f><v>0</v></c>', '<c t="str"><f>A1</f></c>'],
    [0, formula(0), 0, '<c t="str"><f>""</f><v></v></c>'],
    [0, 0, 0, "a"],
  ];
  const table = await read(workbookFile({ Data: rows }, AWAITING));
  expect(table.values).toMatchObject({
    plain: ["0", "0", "0"],
    never: [null, null, "0"],
    array: [null, null, "0"],
  });
  expect(told(table)).toContain("5 formulas");
});

test("a formula's zero is true in a calculated workbook, or where its column has another result", async () => {
  const zeros = Array.from({ length: 9000 }, (_, at) => [at, formula(0)]);
  const calculated = await read(workbookFile({ Data: [["id", "x"], ...zeros.slice(0, 2)] }));
  expect([calculated.values.x, told(calculated)]).toEqual([["0", "0"], ""]);
  const supplied = await read(workbookFile({ Data: [["id", "x"], ...zeros, [9000, formula(4)]] }, AWAITING));
  expect([new Set(supplied.values.x), told(supplied)]).toEqual([new Set(["0", "4"]), ""]);
});
