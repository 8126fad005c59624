import { expect, test } from "vitest";
import { wordedHistogram } from "../../src-shared/wording/histogram.ts";
import { rowsOf, Workbench } from "./workbench.ts";

const bench = new Workbench();

/** The bars of 1,000 rows, having seen each of them open as many rows as it counts. */
async function barsOf(value: string) {
  const profiled = await bench.profileQuery(`SELECT ${value} AS x FROM range(1000) t(i)`);
  const { bins, edges, ofLengths } = wordedHistogram(profiled.report.columns[0]!)!;
  for (const { from, to, includesTo, count } of bins) {
    const range = { type: "range", column: "x", from, to, includesTo } as const;
    expect(await rowsOf(profiled, ofLengths ? { ...range, of: "length" } : range)).toHaveLength(count);
  }
  expect(bins.reduce((sum, { count }) => sum + count, 0)).toBe(1000);
  return { bins, edges, far: bins.filter(({ far }) => far) };
}

test.each(["BIGINT", "DOUBLE", "FLOAT", "DECIMAL(20, 2)"])(
  "far values of a %s have bars of their own",
  async (type) => {
    const { bins, far } = await barsOf(`(CASE i WHEN 0 THEN -1e6 WHEN 1 THEN 1e9 ELSE i % 101 END)::${type}`);
    expect(far.map(({ count }) => count)).toEqual([1, 1]);
    expect(far[0]?.words).toMatch(/^-1,000,000(.00)? to under 0/);
    expect(Math.max(...bins.map(({ count }) => count))).toBe(50);
  },
);

test.each([
  ["a date", "if(i = 0, DATE '1900-01-01', DATE '2024-01-01' + (i % 100)::INT)"],
  ["a time", "if(i = 0, TIMESTAMP '9999-12-31 23:59:59.999999', TIMESTAMP '2024-01-01' + to_hours(i))"],
  ["a length", "repeat('a', if(i = 0, 5000, 1 + i % 20))"],
])("%s that is far from the rest does not flatten them", async (_, value) => {
  const { bins, far } = await barsOf(value);
  expect(far.map(({ count }) => count)).toEqual([1]);
  expect(Math.max(...bins.map(({ count }) => count))).toBeLessThanOrEqual(70);
});

test("ratings keep a bar each beside a placeholder", async () => {
  expect((await barsOf("if(i = 0, 999, 1 + i % 5)")).edges).toEqual(["1", "2", "3", "4", "5", "≥ 6"]);
});

test.each(["i", "i % 2 * 1000 + i % 7", "if(i = 0, 1e9, 5)"])("%s has even bars", async (value) => {
  expect((await barsOf(value)).far).toEqual([]);
});
