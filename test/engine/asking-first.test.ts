import { expect, test } from "vitest";
import type { Setup } from "../../src-shared/schema/setup.ts";
import { Workbench } from "./workbench.ts";

const bench = new Workbench();
const digits = (rows: number): string => `SELECT i % 2 AS a, i % 3 AS b FROM range(${rows}) t(i)`;

test.each<[string, number, Setup, boolean]>([
  ["short-cells.csv", 100_001, {}, true],
  ["packed.csv.gz", 100_001, {}, true],
  ["records.jsonl", 100_001, {}, true],
  ["filtered.parquet", 100_001, { filters: [{ column: "a", min: 0 }] }, true],
  ["filtered.parquet", 100_000, { filters: [{ column: "a", min: 0 }] }, false],
  ["small.csv", 5000, {}, false],
  ["range.csv.gz", 100_001, { scope: { rows: { from: 1, to: 500 } } }, false],
])("whether reading every row of %s, of %i rows, asks first", async (name, rows, setup, asks) => {
  const dataset = await bench.open(await bench.write(digits(rows), name));
  expect((await dataset.plan(setup)).asksFirst).toBe(asks);
});
