import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { read, utils, type WorkBook } from "@e965/xlsx";
import { strFromU8, unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import writeExcelFile from "write-excel-file/node";
import { cells, saveCells, saveRows } from "../../src-main/library/index.ts";
import { cellsRequest } from "../../src-shared/cells/cells-request.ts";
import type { Setup } from "../../src-shared/schema/setup.ts";
import { assay, expectRefusal } from "../cli/assay.ts";
import { csvOf, type Cells } from "./blaming.ts";
import { requestFor, Workbench } from "./workbench.ts";

const bench = new Workbench();
const at = (name: string) => join(bench.folder, name);
const workbook = (name: string) => read(readFileSync(at(name)), { cellStyles: true, cellNF: true });
const lines = (book: WorkBook, sheet: string, raw = true) =>
  utils.sheet_to_json<unknown[]>(book.Sheets[sheet]!, { header: 1, defval: null, raw });

const CITIES = ["Birmingham", "Boston", "Chicago", "Portland"];

/** 200 rows. Row 9 has a wrong city and a wrong status, row 6 a wrong sum, and row 20 no weight. */
function orders(): Cells[] {
  const rows = Array.from({ length: 200 }, (_, index): Cells => {
    const [net, tax] = [100 + ((index * 37) % 211), 5 + ((index * 13) % 41)];
    return {
      ...{ id: index + 1, zip: `Z${index % 4}`, city: CITIES[index % 4]! },
      ...{
        status: ["open", "paid", "sent"][index % 3]!,
        net,
        tax,
        gross: net + tax,
        weight: `${index % 7}.50`,
      },
    };
  });
  Object.assign(rows[8]!, { city: "Springfield", status: "SENT" });
  rows[5]!.gross = 301;
  rows[19]!.weight = "";
  return rows;
}
const ordersFile = () => bench.csv(csvOf(orders()), "orders.csv");
const brief = async (options: Parameters<typeof cells>[1]) =>
  (await cells(ordersFile(), options)).list.map(({ row, column, finding }) => `${row} ${column} ${finding}`);
const FOUND = [
  "6 gross broken-sum:gross",
  "9 city broken-dependency:city",
  "9 status mixed-spellings:status",
];

describe("the list of cells", () => {
  test("the command writes each cell once, in order, with its line and its suggestion", () => {
    ordersFile();
    expect(assay(bench.folder, ["cells", "orders.csv", "--missing"])).toEqual({
      status: 0,
      stderr: "",
      stdout: `row,file,place,column,value,kind,finding,suggestion
6,orders.csv,7,gross,301,broken-sum,broken-sum:gross,
9,orders.csv,10,city,Springfield,broken-dependency,broken-dependency:city,Birmingham
9,orders.csv,10,status,SENT,mixed-spellings,mixed-spellings:status,sent
20,orders.csv,21,weight,,missing-values,missing-values,
`,
    });
    const marked = assay(bench.folder, ["cells", "--missing", "orders.csv", "--missing-text", "SENT"]);
    expect(marked.stdout).toContain("\n9,orders.csv,10,status,SENT,missing-values,");
    expectRefusal(assay(bench.folder, ["cells", "orders.csv", "--out", "orders.csv", "--force"]), "source");
  });

  test("a setup's sample is not taken, and a formula is guarded", () => {
    bench.csv(csvOf([...orders(), { ...orders()[0], id: 201, city: "=1+1" }]), "orders.csv");
    bench.csv("version: 1\nsample: { method: first, rows: 5 }\n", "s.assay.yml");
    const { stdout, stderr } = assay(bench.folder, ["cells", "orders.csv", "--setup", "s.assay.yml"]);
    expect(stdout).toContain("\n201,orders.csv,202,city,'=1+1,");
    expect(stderr).toMatch(/^Guarded 1 cell/);
    expect(assay(bench.folder, ["cells", "orders.csv", "--sample", "50"]).stderr).toContain("may be more");
  });

  test("a table with no fault gives the header alone", () => {
    bench.csv("a\n1\n2\n", "fine.csv");
    expect(assay(bench.folder, ["cells", "fine.csv"]).stdout).toBe(
      "row,file,place,column,value,kind,finding,suggestion\n",
    );
  });

  test("an accepted finding is left out", async () => {
    const accepted = [{ finding: "broken-sum:gross", reason: "Known", rate: 0.01 }];
    expect(await brief({ accepted })).toEqual(FOUND.slice(1));
  });

  test("failed rules blame cells or whole rows, and those that name no row are told", async () => {
    const setup: Setup = {
      columns: { id: { max: 199 } },
      checks: [
        { name: "early", type: "range", column: "id", min: 2, where: "zip = 'Z0'" },
        { name: "tolerated", type: "range", column: "id", min: 3, tolerance: 5 },
        { name: "picked", type: "custom_sql", query: "SELECT * FROM data WHERE id = 9" },
        { name: "grouped", type: "custom_sql", query: "SELECT zip, count(*) FROM data GROUP BY 1" },
        { name: "many", type: "row_count", min: 1000 },
        { name: "lost", type: "not_null", column: "gone" },
      ],
    };
    const { list, notes } = await cells(ordersFile(), setup);
    expect(list.map(({ row, column, finding }) => `${row} ${column} ${finding}`)).toEqual([
      ...["1 id early", FOUND[0], "9 null picked", ...FOUND.slice(1), "200 id out-of-range:id"],
    ]);
    expect(notes.map((note) => /many|lost|grouped/.exec(note)?.[0])).toEqual(["many", "lost", "grouped"]);
  });

  test("a sheet's cells have their addresses, and its whole numbers gain no fraction", async () => {
    const rows = orders().map((row) => Object.values({ ...row, weight: 1 + (Number(row.id) % 2) / 2 }));
    await writeExcelFile([["Orders"], [], Object.keys(orders()[0]!), ...rows], { sheet: "Sales" }).toFile(
      at("book.xlsx"),
    );
    const { list } = await cells(at("book.xlsx"), { columns: { weight: { min: 1.2 } } });
    expect(list.slice(0, 5).map(({ place, value }) => `${place} ${value}`)).toEqual([
      ...["Sales!H5 1", "Sales!H7 1", "Sales!G9 301", "Sales!H9 1", "Sales!H11 1"],
    ]);
  });
});

describe("the fix list", () => {
  test("has a summary, a reason for each cell, and the data with those cells coloured", async () => {
    expect(await saveCells(ordersFile(), at("fixes.xlsx"))).toEqual({ cells: 3, rows: 2, notes: [] });
    const book = workbook("fixes.xlsx");
    expect(book.SheetNames).toEqual(["Summary", "Cells", "Data"]);
    expect(lines(book, "Summary")[1]![0]).toBe("3 cells to look at, in 2 rows.");
    expect(lines(book, "Cells").map((line) => line.slice(0, 7))).toEqual([
      ["Row", "File", "Line", "Column", "Value", "Suggestion", "Problem"],
      [6, "orders.csv", 7, "gross", "301", null, "This does not add up. net 285 + tax 29 is 314."],
      [
        9,
        "orders.csv",
        10,
        "city",
        "Springfield",
        "Birmingham",
        "This disagrees with other rows. zip Z0 has “Birmingham” in 49 other rows.",
      ],
      [
        9,
        "orders.csv",
        10,
        "status",
        "SENT",
        "sent",
        "This value is usually written another way. “sent” is in 65 rows.",
      ],
    ]);
    expect(lines(book, "Data", false).slice(1)).toEqual(
      orders().map((row) => [row.id, ...Object.values(row)].map((value) => String(value) || null)),
    );
    const data = book.Sheets.Data!;
    const coloured = Object.keys(data).filter((cell) => data[cell].s?.fgColor?.rgb === "FBD5D1");
    expect(coloured).toEqual(["H7", "D10", "E10"]);
    expect(data["!autofilter"]).toEqual({ ref: "A1:I201" });
    expect(strFromU8(unzipSync(readFileSync(at("fixes.xlsx")))["xl/worksheets/sheet3.xml"]!)).toContain(
      'state="frozen"',
    );
  });

  test("tells what a repeated key and conflicting records share", async () => {
    const rows = orders();
    rows.push({ ...rows[0], weight: "9.50" });
    await saveCells(bench.csv(csvOf(rows)), at("fixes.xlsx"), { key: ["id"] });
    expect(
      lines(workbook("fixes.xlsx"), "Cells")
        .filter(([row]) => row === 1)
        .map((line) => line[6]),
    ).toEqual([
      "The key must be unique. It is in 2 rows.",
      "Records of one key differ. Another row with id 1 has “9.5”.",
    ]);
  });

  test("a cancelled one leaves no file", async () => {
    const abort = new AbortController();
    const saving = saveCells(ordersFile(), at("fixes.xlsx"), {
      signal: abort.signal,
      onProgress: ({ stage, rowsSeen }) => stage === "Writing the cells" && rowsSeen && abort.abort(),
    });
    await expect(saving).rejects.toMatchObject({ code: "cancelled" });
    expect(readdirSync(bench.folder)).toEqual(["orders.csv"]);
  });
});

describe("exported rows", () => {
  const WRITTEN = "n,day,price\n9400,31/01/2026,$5\n12.50,01/02/2026,$6\nNA,02/02/2026,$7\n";

  test("are as written, unless the format or the caller asks for types", async () => {
    const source = bench.csv(WRITTEN);
    const text = async (name: string, typed?: boolean) => {
      await saveRows(source, at(name), { typed });
      return readFileSync(at(name), "utf8");
    };
    expect(await text("a.csv")).toBe(WRITTEN);
    expect(await text("b.csv", true)).toContain("\n9400.0,2026-01-31,");
    expect((await text("a.jsonl")).match(/"n":[^,]+,"day":"[^"]+"/g)).toEqual([
      ...['"n":9400,"day":"2026-01-31"', '"n":12.5,"day":"2026-02-01"', '"n":null,"day":"2026-02-02"'],
    ]);
    await text("a.xlsx");
    expect(lines(workbook("a.xlsx"), "Rows", false).join("\n")).toBe(WRITTEN.trim());
    expect(lines(workbook("a.xlsx"), "Rows").map(([n]) => n)).toEqual(["n", 9400, 12.5, "NA"]);
    await text("a.parquet");
    expect(
      (await bench.sql.describe(`'${at("a.parquet")}'`)).map(({ category }) => category).slice(0, 2),
    ).toEqual(["number", "time"]);
  });

  test("a workbook holds any text as text, and tells what it had to change", async () => {
    const texts = ["=1+1", " padded ", "a\u0001b", "_x0041_", "a\rb\nc", "<&>😀", "007"];
    const records = [...texts, "x".repeat(40_000)].map((text) => ({
      "=name": text,
      big: 12345678901234567n,
    }));
    const { notes } = await saveRows(records, at("rows.xlsx"));
    const book = workbook("rows.xlsx");
    expect(lines(book, "Rows").map(([text]) => text)).toEqual(["=name", ...texts, `${"x".repeat(32_766)}…`]);
    expect(lines(book, "Rows")[1]![1]).toBe("12345678901234567");
    expect(strFromU8(unzipSync(readFileSync(at("rows.xlsx")))["xl/worksheets/sheet1.xml"]!)).not.toMatch(
      /<f[ >]|\p{Cc}(?<!\n)/u,
    );
    expect(notes).toEqual([
      expect.stringContaining("Cut 1 cell"),
      expect.stringContaining("of 1 cell as escapes"),
    ]);
    expect(lines(book, "Notes").flat()).toEqual(notes);
  });

  test("past a sheet's last row, a workbook says what it left out", { timeout: 120_000 }, async () => {
    const { rows, notes } = await saveRows(await bench.write("FROM range(1048580)"), at("rows.xlsx"));
    expect(rows).toBe(2 ** 20 - 1);
    expect(notes).toEqual([expect.stringContaining("leaves out the last 5 of 1,048,580 rows")]);
    const sheet = unzipSync(readFileSync(at("rows.xlsx")))["xl/worksheets/sheet1.xml"]!;
    expect(strFromU8(sheet.subarray(-600))).toMatch(
      /<c r="A1048576"[^>]*><v>1048574<\/v><\/c><\/row><\/sheetData>/,
    );
  });
});

describe("faults in a view", () => {
  test("pages carry them, steps go round them, and the worst row comes first", async () => {
    const { dataset, report } = await bench.profile(ordersFile());
    const blame = cellsRequest(report);
    const all = await dataset.openRows(requestFor(report, { type: "all" }));
    expect(all.places).toBe("unread");
    expect(await dataset.markRows(all.id, blame)).toEqual({ cells: 3, rows: 2 });
    const page = await dataset.page(all.id, 7, 2);
    expect(page.map(({ faults }) => faults!.map(({ position }) => position))).toEqual([[], [2, 3]]);
    const step = (id: number, row: number, column: number, backwards = false) =>
      dataset.stepToFault(id, { from: { row, column }, backwards });
    expect(await step(all.id, 8, 2)).toEqual({ row: 8, column: 3 });
    expect(await step(all.id, 8, 3)).toEqual({ row: 5, column: 6 });
    expect(await step(all.id, 8, 2, true)).toEqual({ row: 5, column: 6 });

    const before = bench.queries.length;
    const request = requestFor(report, { type: "all" }, { faulty: blame });
    const faulty = await dataset.openRows(request);
    await dataset.markRows(faulty.id, blame);
    expect(bench.queries.slice(before).filter((sql) => sql.startsWith("INSERT"))).toEqual([]);
    expect((await dataset.page(faulty.id, 0, 10)).map(({ number }) => number)).toEqual([9, 6]);
    expect(await step(faulty.id, 0, 3)).toEqual({ row: 1, column: 6 });
    await dataset.exportRows(request, { path: at("faulty.csv"), replace: false });
    expect(readFileSync(at("faulty.csv"), "utf8").match(/^\d+/gm)).toEqual(["9", "6"]);
  });

  test("marking reads no source without leave", async () => {
    const { dataset, report } = await bench.profile(ordersFile(), { sample: { method: "first", rows: 100 } });
    await dataset.release();
    const view = await dataset.openRows({
      ...requestFor(report, { type: "all" }),
      setup: {},
      allowRead: true,
    });
    await expect(dataset.markRows(view.id, cellsRequest(report))).rejects.toMatchObject({
      code: "needs-read",
    });
    expect(await dataset.markRows(view.id, { ...cellsRequest(report), allowRead: true })).toEqual({
      cells: 3,
      rows: 2,
    });
  });
});

test("a sheet's row is as tall as its lines", async () => {
  await saveRows(bench.csv('id,note\n1,short\n2,"one\ntwo\nthree"\n'), at("tall.xlsx"));
  const heights = Array.from(workbook("tall.xlsx").Sheets.Rows!["!rows"] ?? [], (row) => row?.hpt);
  expect(heights).toEqual([undefined, undefined, 45]);
});

test("a malformed row is listed with its line", async () => {
  const { list } = await cells(bench.csv('id,note\n1,"a\nb"\n2,c\n3,d,extra\n4,e\n5,f\n'));
  expect(list).toMatchObject([{ row: 3, place: "5", column: null, kind: "malformed-rows" }]);
});
