import { join } from "node:path";
import { expect, test } from "vitest";
import { pairCount, pairsIn } from "../../src-main/engine/linkage/spectrum.ts";
import { renderResult } from "../../src-shared/export/render-result.ts";
import { blocksSelection, parsePart } from "../../src-shared/linkage/rule-parts.ts";
import { formatAvoided, formatPairs, suitability, verdictTitle } from "../../src-shared/linkage/wording.ts";
import { linkageSchema, type Linkage, type LinkageOptions } from "../../src-shared/schema/linkage.ts";
import type { Setup } from "../../src-shared/schema/setup.ts";
import { named, Workbench } from "../engine/workbench.ts";
import { rowNumbers } from "./row-numbers.ts";

const bench = new Workbench();
const REFERENCE = process.env.ASSAY_REFERENCE_DATA;

// 1,000 rows: `tenth` has 10 blocks of 100, `seventh` 7 of 142 or 143, and `gappy` lacks every other value.
const GRID = `SELECT i AS id, i % 10 AS tenth, i % 7 AS seventh, if(i % 2 = 0, null, i % 100) AS gappy FROM range(1000) t(i)`;

async function linkageOf(path: string, options: LinkageOptions = {}, setup: Setup = {}): Promise<Linkage> {
  return linkageSchema.parse(await (await bench.open(path, setup)).linkage(setup, options));
}

test("a column's figures follow from its frequencies", async () => {
  const path = bench.csv(
    "id,name\n1,bo\n2, bo\n3,bo \n4,bo\n5,de la rue\n6,de la rue\n7,Al\n8,Cy\n9, \n10,\n",
  );
  const { columns, allPairs } = await linkageOf(path, { quantiles: [0, 0.5, 0.75, 1], maxValues: 5 });
  expect(allPairs).toBe(45);
  // The frequencies are 1, 1, 2 and 4.
  expect(columns[1]).toEqual({
    ...{ number: 1, name: "name", distinct: 4, missing: 2, smallest: "Al", largest: "de la rue" },
    ...{ meanFrequency: 2, sdFrequency: Math.sqrt(1.5), frequencyQuantiles: [1, 1.5, 2.5, 4] },
    ...{ minLength: 2, maxLength: 9, characters: "various", maxSpaces: 2 },
    ...{ pairs: 7, orderedPairs: 14, suitable: false },
    skew: [
      { from: 1, to: 1, values: 2, rows: 2 },
      { from: 2, to: 2, values: 1, rows: 2 },
      { from: 3, to: 4, values: 1, rows: 4 },
    ],
    values: Object.entries({ bo: 4, "de la rue": 2, Al: 1, Cy: 1 }).map(([value, count]) => ({
      value,
      count,
    })),
  });
  expect(columns[0]).toMatchObject({
    smallest: "1",
    largest: "9",
    mostFrequent: [{ value: "1" }, { value: "10" }],
    leastFrequent: [{ value: "9" }, { value: "8" }],
  });
  expect((await linkageOf(path, { missingThreshold: "20%" })).columns[1]?.suitable).toBe(true);
});

test("kinds of characters hold in any script, and a column may have no value", async () => {
  const path = bench.csv("a,b,c,d,e\n007,Zoë,A1,a-b,\n٤٢,हिन्दी,12,ab,NA\n");
  const { columns } = await linkageOf(path, {}, { read: { headerLines: 1, missing: ["NA"] } });
  expect(columns.map(({ characters }) => characters)).toEqual([
    "digits",
    "letters",
    "alphanumeric",
    "various",
    "various",
  ]);
  expect(columns[4]).toMatchObject({
    distinct: 0,
    missing: 2,
    smallest: null,
    meanFrequency: null,
    pairs: 0,
  });
});

test("several header lines give a column several names", async () => {
  const { columns } = await linkageOf(
    bench.csv("name,name\nfirst,last\nann,lee\n"),
    {},
    { read: { headerLines: 2 } },
  );
  expect(columns[1]).toMatchObject({ number: 1, headers: ["name", "last"] });
});

test("pair counts stay exact past 2^53", () => {
  const pairs = pairCount(pairsIn([{ n: 200_000_003, values: 1 }]));
  expect(pairs).toBe("20000000500000003");
  expect(formatPairs(pairs)).toBe("20,000,000,500,000,003");
  expect([0.5, 0.99977, 1].map(formatAvoided)).toEqual(["50.0%", "99.977%", "100%"]);
});

test("a column's own name wins over a change that it looks like", () => {
  expect(parsePart("a:3", ["a", "a:3"])).toEqual({ column: "a:3" });
  expect(parsePart("a:3:lower:2", ["a", "a:3"])).toEqual({ column: "a:3", lower: true, prefix: 2 });
});

test("suggestions fit the budget, and those that leave out no row come first", async () => {
  const { suggestions } = await linkageOf(await bench.write(GRID), { budget: 7000 });
  expect(suggestions.slice(0, 2)).toEqual([
    // 20 blocks of 15 rows and 50 of 14.
    { columns: ["tenth", "seventh"], pairs: 20 * 105 + 50 * 91, leftOut: 0 },
    { columns: ["gappy"], pairs: 50 * 45, leftOut: 500 },
  ]);
});

test("a sample gives no pair count, and steps follow the rows in scope", async () => {
  const path = await bench.write(GRID);
  const sampled = await linkageOf(path, { blocks: [["tenth"]] }, { sample: { rows: 100 } });
  expect(sampled).toMatchObject({ rows: 100, allPairs: null, blocks: [], run: { precision: "sampled" } });
  expect(named(sampled.columns, "tenth").pairs).toBeNull();

  const seen: unknown[] = [];
  const onStep = ({ columns }: Linkage): void => void seen.push(named(columns, "id").distinct);
  await linkageOf(path, { steps: "30%", onStep }, { filters: [{ column: "tenth", is: 3 }] });
  expect(seen).toEqual([30, 60, 90]);
});

test("kept rows are reused, and without leave nothing is read", async () => {
  const dataset = await bench.open(await bench.write(GRID, "grid.csv"));
  await expect(dataset.linkage({}, { allowRead: false })).rejects.toMatchObject({ code: "needs-read" });
  await dataset.run({});
  const setup = { linkage: { blocks: [["tenth"]] } };
  const reads = await bench.readsDuring(async () => {
    expect((await dataset.linkage(setup, { allowRead: false })).blocks[0]?.pairs).toBe(10 * 4950);
  });
  expect(reads).toEqual([]);
  await dataset.release();
  expect((await dataset.linkage(setup, { allowRead: false })).rows).toBe(1000);
  await expect(dataset.linkage({}, { allowRead: false, blocks: [["id"]] })).rejects.toMatchObject({
    code: "needs-read",
  });
});

test("a block holds the rows that were written alike, in the SQL shown too", async () => {
  const dataset = await bench.open(bench.csv("id,size\n1,1.0\n2,1\n3,1.0\n4,2.5\n"));
  const linkage = await dataset.linkage({});
  const selection = blocksSelection({}, [{ column: "size" }], { values: ["1.0"] });
  expect(await rowNumbers(dataset, linkage, selection)).toEqual([1, 3]);
  const sql = await dataset.rowsSql({ setup: {}, fingerprint: linkage.source.fingerprint, selection });
  expect(await bench.sql.all(sql)).toMatchObject([{ id: 1 }, { id: 3 }]);
});

test.each<[LinkageOptions, RegExp]>([
  [{ quantiles: [0.5, 1.5] }, /from 0 to 1, and 1.5/],
  [{ steps: 0 }, /A step is 1 row or more/],
  [{ steps: "0%" }, /A step is 1 row or more/],
  [{ missingThreshold: "many" }, /is a share/],
  [{ blocks: [["Name:3"]] }, /no column named "Name". Did you mean "name"/],
  [{ blocks: Array.from({ length: 9 }, () => ["name"]) }, /the limit is 8/],
])("%j is refused before any read", async (options, message) => {
  const dataset = await bench.open(bench.csv("id,name\n1,ann\n"));
  expect(
    await bench.readsDuring(() => expect(dataset.linkage({}, options)).rejects.toThrow(message)),
  ).toEqual([]);
});

test.runIf(REFERENCE)("febrl3.csv gives its known answers", async () => {
  const { rows, columns, blocks } = await linkageOf(join(REFERENCE ?? "", "febrl3.csv"), {
    blocks: [["surname", "postcode"]],
  });
  const surname = named(columns, "surname");
  expect(rows).toBe(5000);
  expect(surname).toMatchObject({ distinct: 1740, missing: 79, pairs: 37_255, orderedPairs: 74_510 });
  expect(surname.meanFrequency).toBeCloseTo(2.8282, 4);
  expect(surname.sdFrequency).toBeCloseTo(6.1361, 4);
  expect(named(columns, "postcode").smallest).toBe("0331");
  expect(named(columns, "address_2")).toMatchObject({ missing: 693, suitable: false });
  expect(blocks[0]?.pairs).toBe(2807);
});

test("numbers have their ends by size too, also past what a double tells apart", async () => {
  const long = "9007199254740";
  const path = bench.csv(`id,amount,long,code\n999,-5,${long}993,1\n9280,-10.5,${long}992,5x\n10,2e3,7,9\n`);
  expect((await linkageOf(path)).columns.map(({ asNumbers }) => asNumbers)).toEqual([
    { smallest: "10", largest: "9280" },
    { smallest: "-10.5", largest: "2e3" },
    { smallest: "7", largest: `${long}993` },
    undefined,
  ]);
  const text = renderResult(await linkageOf(path), "markdown");
  expect(text).toMatch(/Column 1: .?id[^]*From .?10.? to .?9280/);
  expect(text).not.toContain("Column 0");
});

test("a column of three values has large blocks, on a sample too", async () => {
  const path = await bench.write("SELECT i % 3 AS third, i % 50 AS fiftieth FROM range(600) t(i)");
  for (const setup of [{}, { sample: { rows: 300, seed: 1 } }])
    expect((await linkageOf(path, {}, setup)).columns.map(verdictTitle)).toEqual([
      "Large blocks",
      "Suitable",
    ]);
  const linkage = await linkageOf(path);
  // Each row agrees with 199 of the other 599.
  expect(suitability(linkage.columns[0]!, linkage)).toContain("33.2% of pairs");
});

test("a column of lists is left out, and refused in a rule, with the reason", async () => {
  const path = await bench.write("SELECT i % 2 AS side, [0, i] AS tags FROM range(6) t(i)");
  const { columns, unavailable } = await linkageOf(path);
  expect(columns.map(({ name }) => name)).toEqual(["side"]);
  expect(unavailable).toEqual([{ name: "tags", reason: expect.stringContaining("holds lists") }]);
  await expect(linkageOf(path, { blocks: [["side", "tags"]] })).rejects.toThrow(/"tags".*holds lists/);
});
