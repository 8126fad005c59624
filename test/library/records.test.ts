import { join } from "node:path";
import { tableFromArrays } from "apache-arrow";
import fc from "fast-check";
import { expect, test } from "vitest";
import { profile, type ColumnProfile, type Report } from "../../src-main/library/index.ts";
import { reportSchema } from "../../src-shared/schema/report.ts";
import { folderWith } from "../store/folder-with.ts";

function byName({ columns }: Report): Record<string, ColumnProfile> {
  return Object.fromEntries(columns.map((column) => [column.name, column]));
}

test("each kind of JavaScript value gets its type, and a mixed column says so", async () => {
  const report = await profile([
    {
      id: 1,
      big: 2n ** 53n + 1n,
      at: new Date("2024-01-31T08:00:00.123Z"),
      mixed: 1,
      home: { city: "Oslo" },
    },
    {
      id: undefined,
      big: 5,
      at: null,
      mixed: "one",
      ok: true,
      ratio: NaN,
      tags: ["a", 2n],
      day: "2024-02-01",
    },
    { id: -3, huge: 2n ** 70n, ok: false, ratio: 0.5, tags: new Set(), constructor: "x", bad: new Date(NaN) },
  ]);
  expect(reportSchema.parse(report)).toEqual(report);
  expect(byName(report)).toMatchObject({
    id: { type: "BIGINT", missing: 1, min: -3, max: 1 },
    big: { type: "BIGINT", min: 5, max: "9007199254740993" },
    huge: { type: "HUGEINT", max: "1180591620717411303424" },
    at: { category: "time", missing: 2, min: expect.stringContaining("2024-01-31T08:00:00.123") },
    mixed: { type: "VARCHAR", labels: ["mixed: number, text"], distinct: 2 },
    "home.city": { missing: 2, examples: ["Oslo"] },
    ok: { trueCount: 1, falseCount: 1, missing: 1 },
    ratio: { type: "DOUBLE", nan: 1, mean: 0.5 },
    tags: { type: "VARCHAR[]", length: { min: 0, max: 2 } },
    day: { type: "DATE" },
    constructor: { missing: 2, examples: ["x"] },
    bad: { examples: ["Invalid Date"] },
  });
});

test("records of several chunks give the same columns as their JSON file", async () => {
  const text = fc.oneof(fc.string({ maxLength: 14 }), fc.string({ unit: "binary", maxLength: 6 }));
  const record = fc.record({
    text: fc.option(fc.oneof(text, fc.constantFrom("a\0b", "twelve bytes", "é"))),
    whole: fc.option(fc.integer()),
    half: fc.option(fc.integer().map((whole) => whole + 0.5)),
    flag: fc.option(fc.boolean()),
  });
  const records = fc.sample(record, { numRuns: 4200, seed: 1 });
  const folder = folderWith({ "same.json": JSON.stringify(records) });
  const [held, read] = await Promise.all([profile(records), profile(join(folder, "same.json"))]);
  const exact = ({ columns }: Report): object[] =>
    columns.map(({ name, type, missing, distinct, min, max, p50, top, empty, blank, length }) => ({
      ...{ name, type, missing, distinct, min, max, p50, top, empty, blank, lengths: length?.histogram },
    }));
  expect(exact(held)).toEqual(exact(read));
  const texts = records.flatMap((one) => one.text ?? []);
  expect(byName(held).text).toMatchObject({ missing: 4200 - texts.length, distinct: new Set(texts).size });
});

test("an Arrow table keeps its types", async () => {
  const report = await profile(tableFromArrays({ n: Int32Array.from([1, 2, 6]), word: ["a", "b", "a"] }));
  expect(byName(report)).toMatchObject({ n: { type: "INTEGER", mean: 3 }, word: { distinct: 2 } });
});

test("the setup's keys apply to records", async () => {
  const records = Array.from({ length: 50 }, (_, n) => ({ n, code: n % 10 === 0 ? -999 : 1, other: "x" }));
  const [narrow, marked, first, filtered] = await Promise.all([
    profile(records, { columns: ["n"], name: "numbers" }),
    profile(records, { read: { missing: ["-999"], types: { n: "text" } } }),
    profile(records, { sample: { method: "first", rows: 5 } }),
    profile(records, { filters: [{ column: "n", min: 40 }] }),
  ]);
  expect([narrow.source.name, ...Object.keys(byName(narrow))]).toEqual(["numbers", "n"]);
  expect(byName(marked)).toMatchObject({ code: { missing: 5, max: 1 }, n: { type: "VARCHAR" } });
  expect(first).toMatchObject({
    run: { precision: "sampled", totalRows: 50 },
    columns: [{ max: 4 }, {}, {}],
  });
  expect(filtered.run.evaluatedRows).toBe(10);
});

test("an empty array is a table with no rows", async () => {
  expect(await profile([])).toMatchObject({ run: { evaluatedRows: 0 }, columns: [] });
});

test("what is not a table is refused in plain words", async () => {
  const loop: Record<string, unknown> = {};
  loop.self = loop;
  await expect(profile([{ a: 1 }, null] as object[])).rejects.toThrow("Item 1 of records is not a record");
  await expect(profile([loop])).rejects.toThrow("holds itself");
  await expect(profile([{ list: [loop] }])).rejects.toThrow("holds itself");
  await expect(profile(7 as never)).rejects.toMatchObject({ code: "bad-source" });
});
