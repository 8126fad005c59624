import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import * as xlsx from "@e965/xlsx";
import { unzipSync } from "fflate";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import type { Step } from "../../src-shared/schema/clean-steps.ts";
import { suggestRecipe } from "../../src-main/engine/dataset/suggest-recipe.ts";
import { Workbench } from "../engine/workbench.ts";
import { cleanFile, jsonLines } from "./cleaning.ts";

const bench = new Workbench();
const fix: Step = { type: "replace", column: "city", values: [{ from: "Malmo", to: "Malmö" }] };

function file(name: string, bytes: Uint8Array | string): string {
  writeFileSync(join(bench.folder, name), bytes);
  return join(bench.folder, name);
}

test.each<[string, string, string?]>([
  ["no last line end", "id,city\n1,Lund\n2,Malmo"],
  ["a mark, CRLF and quotes", '\uFEFF"id","city"\r\n"1","Malmo"\r\n"2","a ""b""\r\nc"\r\n"3","Malmo"\r\n'],
  ["mixed line ends and empty lines", "id,city\r\n1,Malmo\n\n2,Lund\r,\n3,Malmo\r\r\n\n"],
  [
    "a title and a total",
    'Sales "2024\n\ncity;n;x\nMalmo;1,50;9400\nLund;2,00;1e3\nYstad;3,0;007\nTotal;6,50;\n',
  ],
  ["a malformed row", 'id,city\n1,"open\n2,Malmo\n3,Lund,more\n4\n5,Malmo\n6,Lund\n7,Lund\n'],
  ["spaces after separators", "id, city, n\n1, Malmo, 2\n2, Lund, 3\n"],
  ["a drawn table", "| id | city  |\n|----|-------|\n| 1  | Malmo |\n| 2  | Lund  |\n"],
  ["one column", "city\nMalmo\n\nLund\n"],
  ["a repeated header", "id,city\n1,Malmo\nid,city\n2,Malmo\n"],
  ["Windows-1252", "id,city\n1,Malmo\n2,Umeå €\n", "windows-1252"],
  ["UTF-16", "\uFEFFid\tcity\r\n1\tMalmo\r\n2\t東京\r\n", "utf-16le"],
  ["UTF-16 and no mark", "id\tcity\r\n1\tMalmo\r\n2\t東京\r\n", "utf-16be"],
])("with %s, only the changed bytes differ", async (_name, text, encoding = "utf8") => {
  const bytes = (written: string) => Buffer.from(iconv.encode(written, encoding));
  const source = file("source.csv", bytes(text));
  expect(readFileSync((await cleanFile(bench, source, [])).path)).toEqual(bytes(text));
  const { path } = await cleanFile(bench, source, [fix]);
  expect(readFileSync(path).toString("latin1")).toBe(
    bytes(text.replaceAll("Malmo", "Malmö")).toString("latin1"),
  );
});

test("a value that the encoding lacks is refused", async () => {
  const source = file("source.csv", iconv.encode("id,city\n1,Umeå\n2,\n", "windows-1252"));
  await expect(
    cleanFile(bench, source, [{ type: "fill", columns: ["city"], value: "東京" }]),
  ).rejects.toThrow(/windows-1252 lacks/);
});

test("a packed file comes out as its name says", async () => {
  const source = file("source.csv.gz", gzipSync("id,city\r\n1,Malmo\r\n"));
  expect((await cleanFile(bench, source, [fix])).text).toBe("id,city\r\n1,Malmö\r\n");
  const { path } = await cleanFile(bench, source, [fix], { path: "copy.csv.gz" });
  expect(gunzipSync(readFileSync(path)).toString()).toBe("id,city\r\n1,Malmö\r\n");
});

test("malformed rows go to the rejects, and must where they cannot be kept", async () => {
  const source = bench.csv("id,city,n\n1,Malmo,1\n2,Malmo,2,more\n3,Lund,3\n4,Lund,4\n");
  await expect(cleanFile(bench, source, [], { path: "copy.parquet" })).rejects.toThrow(/1 malformed row/);
  await expect(cleanFile(bench, source, [{ type: "drop_columns", columns: ["n"] }])).rejects.toThrow(
    /1 malformed row/,
  );
  const { text, copy } = await cleanFile(bench, source, [fix], { rejects: "rejects.jsonl" });
  expect(text).toBe("id,city,n\n1,Malmö,1\n3,Lund,3\n4,Lund,4\n");
  expect(copy.rows).toMatchObject({ read: 4, kept: 3, rejected: 1 });
  expect(jsonLines(bench, "rejects.jsonl")).toMatchObject([{ "#place": "3", "#text": "2,Malmo,2,more" }]);
});

test("another format keeps untouched cells, and types where nothing is lost by them", async () => {
  const source = bench.csv("id,city,n,x\n1,Malmo,NA,=1\n2,Lund,9400,b\n");
  expect((await cleanFile(bench, source, [fix], { path: "copy.tsv" })).text).toBe(
    "id\tcity\tn\tx\n1\tMalmö\tNA\t=1\n2\tLund\t9400\tb\n",
  );
  const { text } = await cleanFile(bench, source, [fix], { path: "copy.json" });
  expect(JSON.parse(text)[0]).toEqual({ id: 1, city: "Malmö", n: "NA", x: "=1" });
  await expect(cleanFile(bench, source, [fix], { path: "copy.ods" })).rejects.toThrow(/cannot be written/);
});

test("Parquet keeps its types, but for a column that is given what it cannot hold", async () => {
  const source = await bench.write(
    "FROM (VALUES (1, -999, 0.1::FLOAT, [1], 7), (2, 5, NULL, [2], NULL)) t(id, n, f, list, w)",
  );
  const steps: Step[] = [
    { type: "missing", columns: ["n"], values: ["-999"] },
    { type: "fill", columns: ["f", "w"], value: "0.5" },
  ];
  const { path } = await cleanFile(bench, source, steps, { path: "copy.parquet" });
  expect((await bench.sql.describe(`'${path}'`)).map(({ type }) => type)).toEqual([
    "INTEGER",
    "INTEGER",
    "FLOAT",
    "INTEGER[]",
    "VARCHAR",
  ]);
  expect(await bench.sql.all(`SELECT n, f::VARCHAR AS f, w FROM '${path}'`)).toEqual([
    { n: null, f: "0.1", w: "7" },
    { n: 5, f: "0.5", w: "0.5" },
  ]);
});

function workbook(): string {
  const rows = [
    ["Orders"],
    [],
    ["code", "city", "amount", "day", "double"],
    ["007", "Malmo", 1.5, { t: "n", v: 45292, z: "yyyy-mm-dd" }, { t: "n", v: 3, f: "C4*2" }],
    ["008", "Lund", "$1,200", "02/01/2024", 4],
    ["008", "Lund", "$1,200", "02/01/2024", 4],
    ["009", null, 7, { t: "n", v: 45294, z: "yyyy-mm-dd" }, 5],
  ];
  const book = xlsx.utils.book_new(xlsx.utils.aoa_to_sheet(rows), "Sales");
  xlsx.utils.book_append_sheet(book, xlsx.utils.aoa_to_sheet([["Read me"]]), "Notes");
  return file("source.xlsx", xlsx.write(book, { type: "buffer", bookType: "xlsx" }));
}

test("a workbook keeps its other cells, with their types, formats and formulas", async () => {
  const source = workbook();
  expect(readFileSync((await cleanFile(bench, source, [], { path: "same.xlsx" })).path)).toEqual(
    readFileSync(source),
  );
  const steps: Step[] = [
    fix,
    { type: "fill", columns: ["city"], value: "=<none> & _x0041_" },
    { type: "number", columns: ["amount"], decimal: ".", unit: "$" },
    { type: "date", columns: ["day"], from: ["%d/%m/%Y"] },
  ];
  const { path, copy } = await cleanFile(bench, source, steps, { path: "copy.xlsx", log: "log.jsonl" });
  expect(copy.notes.join()).toMatch(/Formulas were not worked out again/);
  expect(Buffer.from(unzipSync(readFileSync(path))["xl/workbook.xml"]!).toString()).toContain(
    '</sheets><calcPr fullCalcOnLoad="1"/>',
  );
  const { Sales, Notes } = xlsx.read(readFileSync(path), { cellNF: true }).Sheets;
  expect(Sales).toMatchObject({
    ...{ A1: { v: "Orders" }, A4: { t: "s", v: "007" }, B4: { v: "Malmö" }, C4: { t: "n", v: 1.5 } },
    ...{ D4: { v: 45292, z: "yyyy-mm-dd" }, E4: { f: "C4*2", v: 3 }, C5: { t: "n", v: 1200 } },
    ...{ D5: { t: "n", v: 45293, z: "yyyy-mm-dd" }, B7: { t: "s", v: "=<none> & _x0041_" } },
  });
  expect(Notes?.A1.v).toBe("Read me");
  expect(jsonLines(bench, "log.jsonl")[0]).toMatchObject({
    place: "Sales!B4",
    old: "Malmo",
    new: "Malmö",
    step: 1,
  });
});

test("a workbook closes up when rows and columns go, and says that its formulas became values", async () => {
  const steps: Step[] = [
    { type: "drop_duplicates" },
    { type: "drop_columns", columns: ["amount", "day"] },
    { type: "rename", column: "double", to: "twice" },
  ];
  const { path, copy } = await cleanFile(bench, workbook(), steps, { path: "copy.xlsx" });
  const sheet = xlsx.read(readFileSync(path)).Sheets.Sales!;
  expect(xlsx.utils.sheet_to_json(sheet, { header: 1, defval: null }).slice(2)).toEqual([
    ["code", "city", "twice"],
    ["007", "Malmo", 3],
    ["008", "Lund", 4],
    ["009", null, 5],
  ]);
  expect(sheet.C4.f).toBeUndefined();
  expect(copy.notes.join()).toMatch(/Formulas were replaced by their values/);
});

test("no file is written over the source, twice, or without the others", async () => {
  const source = bench.csv("id,city\n1,Malmo\n", "source.csv");
  await expect(cleanFile(bench, source, [fix], { log: "source.csv" })).rejects.toThrow(
    /never changes a source/,
  );
  await expect(cleanFile(bench, source, [fix], { path: "a.csv", log: "a.csv" })).rejects.toThrow(
    /named twice/,
  );
  const log = file("log.csv", "earlier");
  const takeTheName = async () => void mkdirSync(join(bench.folder, "a.csv", "inside"), { recursive: true });
  await expect(
    cleanFile(bench, source, [fix], { path: "a.csv", log: "log.csv", rejects: "r.csv", vet: takeTheName }),
  ).rejects.toThrow();
  expect(readFileSync(log, "utf8")).toBe("earlier");
  expect(readdirSync(bench.folder).sort()).toEqual(["a.csv", "log.csv", "source.csv"]);
});

test.each<[string, number[]]>([
  ["no column", []],
  ["the first column", [0]],
  ["the last two columns", [2, 3]],
])(
  "a file of many reads, with quotes here and there, is edited alike throughout when it loses %s",
  async (_, gone) => {
    const names = ["id", "city", "note", "n"];
    const cities = { a: "Lund", b: "Malmö", c: "x,y", d: "", e: "long ".repeat(40).trim() };
    const rows = Array.from({ length: 60_000 }, (_, at) => [
      String(at),
      "abcdefff"[at % 8]!,
      at === 30_000 ? '"two\nlines"' : "some words",
      String(at % 7),
    ]);
    const csv = (header: string[], all: string[][], without: number[]) =>
      [header, ...all.slice(0, 9000), header, ...all.slice(9000)]
        .map((row) => `${row.filter((_, at) => !without.includes(at)).join()}\n`)
        .join("");
    const source = bench.csv(csv(names, rows.toSpliced(20_000, 0, rows[5]!), []));
    const { text } = await cleanFile(bench, source, [
      { type: "drop_duplicates" },
      { type: "replace", column: "city", values: Object.entries(cities).map(([from, to]) => ({ from, to })) },
      { type: "rename", column: "city", to: "town" },
      { type: "drop_columns", columns: gone.map((at) => names[at]!), enabled: gone.length > 0 },
    ]);
    const written: Record<string, string> = { ...cities, c: '"x,y"', f: "f" };
    const cleaned = rows.map((row) => row.with(1, written[row[1]!]!));
    expect(text.split("\n")).toEqual(csv(names.with(1, "town"), cleaned, gone).split("\n"));
  },
);

test("a new workbook has every row and every character, or is not written", async () => {
  const { path } = await cleanFile(bench, bench.csv("code,city,n\n007,Malmo,1.5\n008,=1+1,2\n"), [fix], {
    path: "new.xlsx",
  });
  expect(xlsx.utils.sheet_to_json(xlsx.read(readFileSync(path)).Sheets.Rows!)).toEqual([
    { code: "007", city: "Malmö", n: 1.5 },
    { code: "008", city: "=1+1", n: 2 },
  ]);
  const tall = bench.csv(`id,city\n${"1,Lund\n".repeat(1_048_576)}`);
  await expect(cleanFile(bench, tall, [], { path: "cut.xlsx" })).rejects.toThrow(
    /copy would not fit.*1,048,576 rows/,
  );
  const long = bench.csv(`id,city\n1,Lund\n2,${"😀".repeat(16_384)} \n`);
  await expect(cleanFile(bench, long, [], { path: "cut.xlsx" })).rejects.toThrow(/32,769 characters/);
  await expect(cleanFile(bench, long, [{ type: "trim" }], { log: "cut.xlsx" })).rejects.toThrow(
    /log would not fit/,
  );
  expect(readdirSync(bench.folder)).not.toContain("cut.xlsx");
});

test("a sheet's own numbers are not read with a decimal comma, today or tomorrow", async () => {
  const sheetOf = (name: string, weights: unknown[]) => {
    const sheet = xlsx.utils.aoa_to_sheet([["id", "kg"], ...weights.map((kg, at) => [at + 1, kg])]);
    return file(name, xlsx.write(xlsx.utils.book_new(sheet, "Data"), { type: "buffer", bookType: "xlsx" }));
  };
  const halves = Array.from({ length: 58 }, (_, at) => at + 10.5);
  const texts = halves.map((kg) => String(kg).replace(".", ","));
  const today = sheetOf("today.xlsx", [1.125, 12.5, "1.234,50 €", ...texts]);
  const { setup } = await suggestRecipe(await bench.open(today), {});
  const cleaned = async (source: string) => {
    const { path } = await cleanFile(bench, source, setup, { path: "weights.xlsx" });
    return xlsx.utils
      .sheet_to_json<{ kg: unknown }>(xlsx.read(readFileSync(path)).Sheets.Data!)
      .map(({ kg }) => kg);
  };
  expect(await cleaned(today)).toEqual([1.125, 12.5, 1234.5, ...halves]);
  expect(await cleaned(sheetOf("tomorrow.xlsx", [2.375, 4]))).toEqual([2.375, 4]);
});
