import fc from "fast-check";
import { expect, test } from "vitest";
import { countNumbers } from "../../src-main/engine/counts/count-numbers.ts";
import {
  expectFindingsOpenTheirRows,
  expectValuesOpenTheirRows,
  findingRows,
  named,
  Workbench,
} from "./workbench.ts";

const bench = new Workbench();

function tallied(numbers: Iterable<number>): [number, number][] {
  const counts = new Map<number, number>();
  for (const value of Float64Array.from(numbers).sort()) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts];
}

async function counted(numbers: number[]): Promise<[number, number][]> {
  const { values, counts } = await countNumbers(bench.sql, Float64Array.from(numbers));
  return Array.from(values, (value, place) => [value + 0, counts[place]!]);
}

test("counting any doubles agrees with the built-in sort", async () => {
  const any = fc.oneof(
    fc.double(),
    fc.integer({ min: -5, max: 5 }),
    fc.constantFrom(NaN, Infinity, -Infinity, -0),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(any, { maxLength: 600, size: "max" }), async (numbers) => {
      expect(await counted(numbers)).toEqual(tallied(numbers));
    }),
    { seed: 7, numRuns: 150 },
  );
});

test.each<[string, (at: number) => number]>([
  ["descending", (at) => -at],
  ["spread over every magnitude", (at) => 2 ** (((at * 7919) % 2090) - 1070)],
  ["crowded beside one far value", (at) => (at === 9 ? 1e300 : (at * 7919) % 10_007)],
  ["one step of a double apart", (at) => 1 + ((at * 7919) % 101) * Number.EPSILON],
])("numbers that are %s are counted", async (_name, numberAt) => {
  const numbers = Array.from({ length: 20_000 }, (_, at) => numberAt(at));
  expect(await counted(numbers)).toEqual(tallied(numbers));
});

// Each of 0 to 59,999 comes once, out of order. Then 7 comes 100 times more, and 50 rows are null.
const SHUFFLED =
  "SELECT CASE WHEN i < 60000 THEN i * 7919 % 60000 WHEN i < 60100 THEN 7 END AS k FROM range(60150) t(i)";
const VARIED = `
  SELECT k AS whole, k / 8 AS real, (k / 10)::FLOAT AS single, (k / 100)::DECIMAL(12, 2) AS price,
         k + 4611686018427387904 AS wide, DATE '1900-01-01' + k::INT AS day,
         TIMESTAMP '2024-01-01' + to_seconds(k) AS moment, make_timestamp_ns(1700000000000000000 + k) AS fine
  FROM (${SHUFFLED})`;

test("varied columns of a long table are exact in every type, and their counts open their rows", async () => {
  const profiled = await bench.profileQuery(VARIED);
  const expected = {
    whole: [7, 0, 59_999],
    real: [0.875, 0, 7499.875],
    single: [0.7, 0, 5999.9],
    price: [0.07, 0, 599.99],
    wide: ["4611686018427387911", "4611686018427387904", "4611686018427447903"],
    day: ["1900-01-08", "1900-01-01", "2064-04-09"],
    moment: ["2024-01-01T00:00:07Z", "2024-01-01T00:00:00Z", "2024-01-01T16:39:59Z"],
    fine: ["2023-11-14T22:13:20.000000007Z", "2023-11-14T22:13:20Z", "2023-11-14T22:13:20.000059999Z"],
  };
  for (const [name, [commonest, min, max]] of Object.entries(expected)) {
    const column = named(profiled.report.columns, name);
    expect(column, name).toMatchObject({ missing: 50, distinct: 60_000, min, max });
    expect(column.top.slice(0, 2), name).toEqual([
      { value: commonest, count: 101 },
      { value: min, count: 1 },
    ]);
  }
  // The two middle rows of 60,100 have 30,049 and 30,050 before them, of which 100 are extra sevens.
  expect(named(profiled.report.columns, "whole")).toMatchObject({ p50: 29_949.5, zero: 1, negative: 0 });
  expect(named(profiled.report.columns, "wide").p50).toBe("4611686018427417853.5");
  expect(findingRows(profiled.report)["duplicate-rows"]).toBe(101 + 50);
  await expectFindingsOpenTheirRows(profiled);
  await expectValuesOpenTheirRows(profiled);
});

test("a varied column of text is typed by every value, however it is written", async () => {
  const lines = Array.from({ length: 60_000 }, (_, at) => `${at}.5,${at}`);
  const text = ["amount,code", ...lines, "NA,1", "0.50,2", "1.5,007"].join("\n");
  const { report } = await bench.profile(bench.csv(text));
  expect(named(report.columns, "amount")).toMatchObject({
    ...{ type: "DOUBLE", missing: 1, distinct: 60_000 },
    read: { missingMarkers: [{ value: "NA", count: 1 }] },
  });
  expect(named(report.columns, "code")).toMatchObject({ type: "VARCHAR", missing: 0, distinct: 60_001 });
});
