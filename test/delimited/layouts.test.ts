import { writeFileSync } from "node:fs";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import type { ReadOptions } from "../../src-shared/schema/read-options.ts";
import { expectFindingsOpenTheirRows, findingRows, rowsOf, Workbench } from "../engine/workbench.ts";
import { workbookFile } from "../sources/workbook-file.ts";

const bench = new Workbench();
const LAYOUT_KINDS = /^(set-aside-lines|totals-row|malformed-rows|unclear-layout)$/;

/** The names, the rows, and what was told about the layout. `/` separates lines. */
async function seen(path: string | string[], read: ReadOptions = {}) {
  const profiled = await bench.profile(path, { read });
  await expectFindingsOpenTheirRows(profiled);
  const rows = await rowsOf(profiled, { type: "all" });
  expect(rows.map(({ number }) => number)).toEqual(rows.map((_, at) => at + 1));
  const table = [profiled.report.columns.map(({ name }) => name), ...rows.map(({ cells }) => cells)];
  const told = Object.entries(findingRows(profiled.report)).filter(([kind]) => LAYOUT_KINDS.test(kind));
  return { table: table.map((cells) => cells.join()).join(" / "), told: Object.fromEntries(told) };
}

const csv = (lines: string, name?: string) => bench.csv(`${lines.split(/ \/(?: |$)/).join("\n")}\n`, name);

function xlsx(lines: string): string {
  const cell = (text: string) => (text === "" ? null : /^[\d.]+$/.test(text) ? Number(text) : text);
  const rows = lines.split(/ \/(?: |$)/).map((line) => line.split(",").map(cell));
  const path = bench.csv("", `${Math.random()}.xlsx`);
  writeFileSync(path, workbookFile({ Sheet: rows }));
  return path;
}

const SHOP = "id,name,n / 1,ann,5 / 2,bob,7 / 3,cy,9";
const aside = (lines: number) => ({ "set-aside-lines": lines });

describe.each([
  ["delimited text", csv],
  ["a sheet", xlsx],
])("%s gives the table that a person sees", (_, write) => {
  test.each<[string, string, string, object]>([
    ["units", "time,temp / s,degC / 0,20.5 / 1,21.5", "time,temp / 0,20.5 / 1,21.5", aside(1)],
    ["one unit", "name,weight / ,kg / ann,5 / bob,7", "name,weight / ann,5 / bob,7", aside(1)],
    [
      "labels and ids",
      "Q1,Q2,Q3,Q4 / Age,Rooms,Pets,Town / {a},{b},{c},{d} / 3,1,0,Ulm / 4,2,1,Rom",
      "Q1,Q2,Q3,Q4 / 3,1,0,Ulm / 4,2,1,Rom",
      aside(2),
    ],
    [
      "dashes and a row count",
      "id,name,n / --,----,- / 1,ann,5 / 2,bob,7 / 3,cy,9 /  / (3 rows affected)",
      SHOP,
      aside(2),
    ],
    ["a note", `${SHOP} / Source: the till`, SHOP, aside(1)],
    ["padded notes after a gap", `${SHOP} / ,, / Provisional figures,, / See the annex,,`, SHOP, aside(2)],
    ["an end marker", `${SHOP} / EOF`, SHOP, aside(1)],
    ["a trailer", `${SHOP} / TRAILER,3`, SHOP, aside(1)],
    ["a total and a note", `${SHOP} / Total,,21 /  / * in euros`, SHOP, { "totals-row": 1, ...aside(1) }],
    [
      "subtotals",
      "shop,n / a,1 / b,2 / North total,3 / c,4 / d,5 / Subtotal,9 / Grand total,12",
      "shop,n / a,1 / b,2 / c,4 / d,5",
      { "totals-row": 3 },
    ],
    [
      "a second table",
      `${SHOP} /  / Returns / day,count,why,cost / mon,4,late,2 / tue,1,torn,3`,
      SHOP,
      aside(4),
    ],
    [
      "two header rows",
      ",Sales,,Costs, / Shop,Q1,Q2,Q1,Q2 / a,1,2,3,4 / b,5,6,7,8",
      "Shop,Sales Q1,Sales Q2,Costs Q1,Costs Q2 / a,1,2,3,4 / b,5,6,7,8",
      {},
    ],
    [
      "two header rows, the first name on top",
      "Shop,Sales,,Costs, / ,Q1,Q2,Q1,Q2 / a,1,2,3,4 / b,5,6,7,8",
      "Shop,Sales Q1,Sales Q2,Costs Q1,Costs Q2 / a,1,2,3,4 / b,5,6,7,8",
      {},
    ],
    [
      "no header over text",
      "ann,Ulm / bob,Rom / cy,Ulm / di,Ulm",
      "column_1,column_2 / ann,Ulm / bob,Rom / cy,Ulm / di,Ulm",
      {},
    ],
  ])("%s", async (_, written, table, told) => {
    expect(await seen(write(written))).toEqual({ table, told });
  });

  test.each<[string, string, object]>([
    ["a word in the first row", "name,n / ann,pending / bob,7 / cy,9", {}],
    ["words that may be labels", "a,b / open,late / 1,2 / 3,4", { "unclear-layout": 0 }],
    ["a last row with only its first value", "name,n / ann,1 / bob,7 / Cy van Dam,", {}],
    ["errors in the first row", "name,a,b,c / Zoe,#DIV/0!,#REF!,#VALUE! / Ann,1,2,3 / Bob,4,5,6", {}],
    [
      "three words among marks",
      "name,a,b,c / Zoe,absent,exempt,pending / Ann,1,2,3 / Bob,4,5,6",
      { "unclear-layout": 0 },
    ],
    ["a step called End", "step,owner,n / Mix,Ann,3 / Bake,Bob,2 / End,,", {}],
    ["a total eclipse", "day,kind,n / 2022-04-30,Partial,1 / 2023-04-20,Hybrid,1 / 2024-04-08,Total,2", {}],
    [
      "amounts that look like the years above them",
      "who,2021,2022,2023 / Ann,1900,2000,2010 / Bob,1940,2007,2069",
      {},
    ],
    ["a firm called Total", "firm,n / Shell,1 / BP,2 / Total,4", {}],
  ])("%s is data", async (_, table, told) => {
    expect(await seen(write(table))).toEqual({ table, told });
  });

  test("skipFooter counts lines, empty ones too, and 0 keeps a note", async () => {
    const path = write(`${SHOP} /  / 8,x,1 / 9,y,2`);
    for (const skipFooter of [2, 3])
      expect(await seen(path, { skipFooter })).toEqual({ table: SHOP, told: aside(2) });
    expect((await seen(path, { skipFooter: 4 })).told).toEqual(aside(3));
    expect((await seen(write(`${SHOP} / EOF,,`), { skipFooter: 0 })).table).toBe(`${SHOP} / EOF,,`);
  });

  test("a row of words after an empty line starts no second table", async () => {
    const { table } = await seen(write("name,n,m / a,1,2 / b,3,4 /  / Zoe,unknown,pending / c,5,6 / d,7,8"));
    expect(table).toBe("name,n,m / a,1,2 / b,3,4 / Zoe,unknown,pending / c,5,6 / d,7,8");
  });

  test("no check passes when the count below the table says that rows are lost", async () => {
    const dataset = await bench.open(write(`${SHOP} /  / (900 rows affected)`));
    const { results } = await dataset.check({ checks: [{ name: "ids", type: "unique", column: "id" }] });
    expect(results).toMatchObject([{ state: "errored", error: expect.stringContaining("some may be lost") }]);
  });

  test("no check passes while a second table goes unjudged", async () => {
    const dataset = await bench.open(write(`${SHOP} /  / day,count / mon,4 / tue,1`));
    const checks = [{ name: "ids", type: "unique" as const, column: "id" }];
    expect((await dataset.check({ checks })).health).toBe("erroring");
    expect((await dataset.check({ checks, read: { skipFooter: 3 } })).health).toBe("healthy");
  });
});

describe("delimited text", () => {
  test.each<[string, string, string, object]>([
    ["a title wider than the table", `Sales in Ulm, Rom, Bonn, Linz, May / ${SHOP}`, SHOP, {}],
    ["quoted row names", '"a","b" / "1",5,6 / "2",7,8', "column_1,a,b / 1,5,6 / 2,7,8", {}],
    [
      "row names that may be split values",
      "a,b / r1,5,6 / r2,7,8",
      "column_1,a,b / r1,5,6 / r2,7,8",
      { "unclear-layout": 0 },
    ],
    ["a Markdown fence", `Here it is: / \`\`\`csv / ${SHOP} / \`\`\``, SHOP, {}],
    ["a last line that was cut", `${SHOP} / 4`, `${SHOP} / 4,,`, { "malformed-rows": 1 }],
    [
      "a malformed row among subtotals",
      "s,n / a,1 / Total,1 / b,2,x / c,3 / Total,5",
      "s,n / a,1 / b,2 / c,3",
      { "totals-row": 2, "malformed-rows": 1 },
    ],
  ])("%s", async (_, written, table, told) => {
    expect(await seen(csv(written))).toEqual({ table, told });
  });

  test("a .tsv file is split on tabs though its first column holds commas", async () => {
    const { report } = await bench.profile(csv("a,b,c\tn / x,y,z\t1 / u,v,w\t2", "names.tsv"));
    expect(report.columns.map(({ name }) => name)).toEqual(["a,b,c", "n"]);
  });

  test("each of several files has its own lines set aside", async () => {
    const files = ["t,v / s,kg / 1,2 / 3,4", "t,v / 5,6 / 7,8 / End of report", "t,v / 9,1 / 2,3"].map(
      (lines) => csv(lines),
    );
    expect(await seen(files)).toEqual({ table: "t,v / 1,2 / 3,4 / 5,6 / 7,8 / 9,1 / 2,3", told: aside(2) });
  });

  test.each([
    ["windows-1251", "Казань"],
    ["shift_jis", "東京とやまだ"],
    ["windows-1250", "Łódź Wrocław Gdańsk Dąbrowski"],
    ["windows-1250", "Plzeň Dvořák České Budějovice"],
    ["windows-1254", "İstanbul Şanlıurfa Muğla Eskişehir"],
    ["gbk", "北京市有限公司"],
    ["euc-kr", "서울특별시"],
    ["big5", "臺北市股份有限公司"],
    ["windows-1252", "Hélène à Besançon Île-de-France"],
    ["windows-1252", "about 5 µg"],
    ["windows-1252", "from £5"],
    ["windows-1252", "21°C"],
    ["windows-1252", "£5 Ibáñez"],
  ])("%s is found from %s, and told beside the verdict", async (encoding, word) => {
    const path = csv("");
    writeFileSync(path, iconv.encode(`id,city\n1,${word}\n`, encoding));
    const { report } = await bench.profile(path);
    expect(report.columns[1]?.min).toBe(word);
    expect(report.coverage.limits).toEqual([
      { subject: "The encoding", reason: expect.stringContaining(encoding) },
    ]);
    expect((await bench.profile(path, { read: { encoding } })).report.coverage.limits).toEqual([]);
  });
});
