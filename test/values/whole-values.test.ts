import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tableFromArrays, tableToIPC } from "apache-arrow";
import { expect, test } from "vitest";
import { quoteText } from "../../src-main/engine/db/quote.ts";
import { profile } from "../../src-main/library/index.ts";
import {
  expectValuesOpenTheirRows,
  findingRows,
  named,
  requestFor,
  rowsOf,
  Workbench,
} from "../engine/workbench.ts";

const bench = new Workbench();
const TEXTS = ["a", "\uFEFFa", "\uFEFFa longer text than twelve bytes", "é\0one"];

test.each(["csv", "jsonl", "parquet", "arrow"])("a value in %s keeps every character", async (format) => {
  const path = join(bench.folder, `t.${format}`);
  if (format === "arrow") writeFileSync(path, tableToIPC(tableFromArrays({ v: TEXTS })));
  else await bench.write(`SELECT unnest([${TEXTS.map(quoteText).join(", ")}]) AS v`, `t.${format}`);
  const profiled = await bench.profile(path);
  expect((await rowsOf(profiled, { type: "all" })).map(({ cells }) => cells[0])).toEqual(TEXTS);
  expect(named(profiled.report.columns, "v").top.map(({ value }) => value)).toEqual(TEXTS.toSorted());
  await expectValuesOpenTheirRows(profiled);
  const out = join(bench.folder, "out.arrow");
  await profiled.dataset.exportRows(requestFor(profiled.report, { type: "all" }), {
    path: out,
    replace: false,
  });
  expect(readFileSync(out).includes(TEXTS.join(""))).toBe(true);
});

test("a record's value keeps every character", async () => {
  const { columns } = await profile(TEXTS.map((v) => ({ v })));
  expect(columns[0]?.top.map(({ value }) => value)).toEqual(TEXTS.toSorted());
});

test("a NUL does not end a spelling", async () => {
  const spelt = async (...texts: string[]) =>
    findingRows(
      (await bench.profile(bench.csv(texts.map((n) => JSON.stringify({ n })).join("\n"), "t.jsonl"))).report,
    )["mixed-spellings:n"];
  expect(await spelt("é\0one", "é\0two")).toBeUndefined();
  expect(await spelt("é\0é", "E\u0301\0e\u0301 ")).toBe(2);
});

test.each([
  ["TIMESTAMP", "9999-12-31 23:59:59.999999", "9999-12-31T23:59:59.999999Z"],
  ["TIMESTAMP", "0001-01-01 00:00:00.000001", "0001-01-01T00:00:00.000001Z"],
  ["TIMESTAMP_NS", "2024-01-01 00:00:00.000000999", "2024-01-01T00:00:00.000000999Z"],
  ["FLOAT", "1.1", 1.1],
  ["DECIMAL(38, 2)", "1234567890123456789.01", "1234567890123456789.01"],
])("the mean and the quantiles of one %s, %s, are that value", async (type, text, value) => {
  const profiled = await bench.profileQuery(`SELECT '${text}'::${type} AS v FROM range(3)`);
  expect(profiled.report.columns[0]).toMatchObject({
    min: value,
    p5: value,
    p50: value,
    p95: value,
    mean: value,
    max: value,
  });
  await expectValuesOpenTheirRows(profiled);
});
