import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Stash } from "../../src-main/engine/sources/stash.ts";
import { OpenedSource } from "../../src-main/engine/table/opened-source.ts";
import type { Selection } from "../../src-shared/schema/selection.ts";
import type { Setup } from "../../src-shared/schema/setup.ts";
import { placeText } from "../../src-shared/wording/place.ts";
import { requestFor, Workbench, type Profiled } from "../engine/workbench.ts";
import { workbookFile } from "./workbook-file.ts";

const bench = new Workbench();
const ALL: Selection = { type: "all" };

async function placed({ dataset, report }: Profiled, selection: Selection = ALL) {
  const view = await dataset.openRows(requestFor(report, selection));
  return dataset.page(view.id, 0, view.total + 1, { places: true });
}

async function told(location: string | string[], setup: Setup = {}, selection: Selection = ALL) {
  const rows = await placed(await bench.profile(location, setup), selection);
  return rows.map(({ cells, place }) => `${cells[0]} ${place?.file} ${place && placeText(place)}`);
}

/** Every row starts with a key of its own, so a search of the file's lines tells where it is. */
function searched(files: Map<string, string>, key: unknown) {
  for (const [file, text] of files) {
    const line = text.split(/\r?\n/).findIndex((written) => written.startsWith(`${String(key)},`)) + 1;
    if (line > 0) return { file, line };
  }
  throw new Error(`No line starts with ${String(key)}`);
}

const SOUND = ["1,x", '2,"a\nb"', '3,"a\r\n\r\n""b"",c"', "4,x\n", "5,x\n,,"];
const textFile = fc.record({
  title: fc.constantFrom("", "Sales report\n\n", "# one\n# two\n"),
  units: fc.constantFrom("", ",kg,\n"),
  // The reader is chosen by the first 300 records, and may be changed by a later one.
  plainRows: fc.constantFrom(3, 310),
  rows: fc.oneof(
    fc.array(fc.constantFrom(...SOUND), { maxLength: 8 }),
    fc.array(fc.constantFrom(...SOUND, "6", "7,x,y", '8,"a"b', "9,x\n# note", "9,x\nkey,n,text"), {
      maxLength: 8,
    }),
  ),
  end: fc.constantFrom("\n", "\r\n"),
  packed: fc.boolean(),
});
const setups = fc.constantFrom<Setup>(
  {},
  { sample: { method: "random", rows: 3 } },
  { sample: { method: "first", rows: 5 } },
  { scope: { rows: { from: 2, to: 400 } } },
);

test("each row's line is the one that a search of the text finds", { timeout: 120_000 }, async () => {
  let [keys, names] = [0, 0];
  await fc.assert(
    fc.asyncProperty(fc.array(textFile, { minLength: 1, maxLength: 3 }), setups, async (shapes, setup) => {
      const files = new Map<string, string>();
      for (const { title, units, plainRows, rows, end, packed } of shapes) {
        const records = [...Array<string>(plainRows).fill("1,x"), ...rows, "1,x"].map(
          (row) => `k${++keys},${row}\n`,
        );
        const text = `${title}key,n,text\n${units}${records.join("")}`.replace(/\r?\n/g, end);
        const name = `${++names}.csv${packed ? ".gz" : ""}`;
        writeFileSync(join(bench.folder, name), packed ? gzipSync(text) : text);
        files.set(name, text);
      }
      const dataset = await bench.open([...files.keys()].map((name) => join(bench.folder, name)));
      const { fingerprint } = (await dataset.preview({})).source;
      const view = await dataset.openRows({ setup, fingerprint, selection: ALL, allowRead: true });
      const rows = await dataset.page(view.id, 0, view.total, { places: true });
      expect(rows.length).toBeGreaterThan(2);
      const last = rows.slice(-30);
      for (const { cells, place } of [
        ...rows.slice(0, 30),
        ...last,
        ...rows.filter(({ cells }) => cells[1] != 1),
      ])
        expect(place).toEqual(searched(files, cells[0]));
      await dataset.close();
    }),
    { seed: 18, numRuns: 30 },
  );
});

test("files that one query loads have their own lines, under a filter too", async () => {
  const files = [bench.csv('k,n\n"a\n",1\nb,2\n', "a.csv"), bench.csv("k,n\nc,1\nd,2\ne,3\n", "b.csv")];
  const filters: Setup["filters"] = [{ column: "n", min: 2 }];
  expect(await told(files, { filters })).toEqual(["b a.csv 4", "d b.csv 3", "e b.csv 4"]);
  expect(bench.queries.some((sql) => sql.includes("file_index"))).toBe(true);
});

test("subtotals are counted, and what was set aside has its lines too", async () => {
  const files = [
    bench.csv("k,n\n,kg\na,1\nTotal,1\nb,2\nc,3\nTotal,5\n", "a.csv"),
    bench.csv("k,n\n,kg\nd,1\n\nSource: the till\n", "b.csv"),
  ];
  expect(await told(files)).toEqual(["a a.csv 3", "b a.csv 5", "c a.csv 6", "d b.csv 3"]);
  expect(await told(files, {}, { type: "totals-row" })).toEqual(["Total a.csv 4", "Total a.csv 7"]);
  expect(await told(files, {}, { type: "set-aside" })).toEqual([
    "null a.csv 2",
    "null b.csv 2",
    "Source: the till b.csv 5",
  ]);
});

test("the empty lines of one column are rows", async () => {
  expect(await told(bench.csv("# a\nn\n1\n\n# why\n\n2\n", "a.csv"))).toEqual([
    "1 a.csv 3",
    "null a.csv 4",
    "null a.csv 6",
    "2 a.csv 7",
  ]);
});

test("JSON Lines count empty and broken lines, and other formats number the rows of each file", async () => {
  const lines = bench.csv('\n{"a":1}\r\n \n{"a":\n\n{"a":2}', "a.jsonl");
  expect(await told(lines)).toEqual(["1 a.jsonl 2", "null a.jsonl 4", "2 a.jsonl 6"]);
  expect(await told(bench.csv('[\n{"a":1},\n\n{"a":2}]', "a.json"))).toEqual([
    "1 a.json row 1",
    "2 a.json row 2",
  ]);
  const parts = [
    await bench.write("FROM range(2)", "a.parquet"),
    await bench.write("FROM range(5, 7)", "b.parquet"),
  ];
  expect(await told(parts)).toEqual([
    "0 a.parquet row 1",
    "1 a.parquet row 2",
    "5 b.parquet row 1",
    "6 b.parquet row 2",
  ]);
  expect(await told(parts, { scope: { files: ["b.parquet"] } })).toEqual([
    "5 b.parquet row 1",
    "6 b.parquet row 2",
  ]);
});

test("a sheet counts the rows and columns that were passed over", async () => {
  const path = bench.csv("", "a.xlsx");
  const rows = [
    ["Sales report"],
    [],
    [null, "k", null, "N"],
    [null, null, null, "kg"],
    [null, "a", null, 1],
    [],
    [null, "b", null, 2],
  ];
  writeFileSync(path, workbookFile({ "Q1 sales": rows }));
  expect(await told(path)).toEqual(["a a.xlsx 'Q1 sales'!5:5", "b a.xlsx 'Q1 sales'!7:7"]);

  const { source } = await OpenedSource.open(bench.sql, [path], {}, new Stash());
  const { places } = await source.read(bench.sql);
  const cells = await places.of(bench.sql, [2, 1], () => Promise.resolve(), { column: "N" });
  expect(cells.map(placeText)).toEqual(["'Q1 sales'!D7", "'Q1 sales'!D5"]);
  await expect(places.of(bench.sql, [3], () => Promise.resolve())).rejects.toThrow("no row 3");
});

test("a file that has changed gives no lines, unless they were found before", async () => {
  const path = bench.csv("k,n\na,1\nb,2\n");
  const [early, late] = [await bench.profile(path), await bench.profile(path)];
  await placed(early);
  appendFileSync(path, "c,3\n");
  expect((await placed(early)).map(({ place }) => place)).toEqual(
    [2, 3].map((line) => ({ file: basename(path), line })),
  );
  await expect(placed(late)).rejects.toMatchObject({ code: "source-changed" });
});

test("an export can carry places, but a query's own result has none", async () => {
  const profiled = await bench.profile(bench.csv('k,n\n"a\nb",1\nc,2\n', "a.csv"));
  const to = { path: join(bench.folder, "out.csv"), replace: true };
  const write = (selection: Selection) =>
    profiled.dataset.exportRows(requestFor(profiled.report, selection), to, { places: true });
  await write({ type: "row-numbers", from: 2, to: 2 });
  expect(readFileSync(to.path, "utf8").replaceAll('"', "").split(/\r?\n/)).toEqual([
    "k,n,#file,#place",
    "c,2,a.csv,4",
    "",
  ]);

  const result: Selection = { type: "query", query: "SELECT sum(n) FROM data", columns: [] };
  expect((await placed(profiled, result)).map(({ place }) => place)).toEqual([undefined]);
  await expect(write(result)).rejects.toThrow("no place in the source");
});

test.each([
  ["Sales", "Sales!D11"],
  ["Q1", "'Q1'!D11"],
  ["Ann's", "'Ann''s'!D11"],
  ["2024", "'2024'!D11"],
])("the sheet %s is addressed as %s", (sheet, text) =>
  expect(placeText({ file: "a.xlsx", sheet, row: 11, column: "D" })).toBe(text),
);
