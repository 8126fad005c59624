import { expect, test } from "vitest";
import type { Setup } from "../../src-shared/schema/setup.ts";
import { measuredOn } from "../../src-shared/wording/report-lines.ts";
import {
  expectFindingsOpenTheirRows,
  findingRows,
  named,
  rowsOf,
  Workbench,
  type Profiled,
} from "./workbench.ts";

const bench = new Workbench();

async function firstCells(profiled: Profiled): Promise<number[]> {
  return (await rowsOf(profiled, { type: "all" })).map(({ cells }) => Number(cells[0]));
}

function sortedFiles(extension: string): Promise<string[]> {
  const bounds = [
    [0, 1000],
    [1000, 280_000],
    [280_000, 300_000],
  ];
  return Promise.all(
    bounds.map((range, file) => bench.write(`FROM range(${range.join()}) t(i)`, `${file}.${extension}`)),
  );
}

test("a random sample is uniform over sorted rows in files of unequal size, and seeds are independent", async () => {
  const dataset = await bench.open(await sortedFiles("parquet"));
  const samples: number[][] = [];
  for (const seed of [0, 1, 2, 3, 4]) {
    const drawn = await firstCells({ dataset, report: await dataset.run({ sample: { rows: 6000, seed } }) });
    expect(new Set(drawn).size).toBe(6000);
    for (const bucket of [(i: number) => Math.floor(i / 10_000), (i: number) => i % 30]) {
      const counts = Array.from(
        { length: 30 },
        (_, index) => drawn.filter((i) => bucket(i) === index).length,
      );
      // The 99.9th percentile of chi-squared with 29 degrees of freedom.
      expect(counts.reduce((sum, count) => sum + (count - 200) ** 2 / 200, 0)).toBeLessThan(58.3);
    }
    // Two independent samples share 120 rows on average, with an SD of about 11.
    for (const other of samples.map((sample) => new Set(sample))) {
      expect(Math.abs(drawn.filter((i) => other.has(i)).length - 120)).toBeLessThan(45);
    }
    samples.push(drawn);
  }
});

test("a seed draws the same rows on any number of threads and in any format", async () => {
  const setup: Setup = { sample: { rows: 1000, seed: 7 } };
  const [parquet, csv] = [await sortedFiles("parquet"), await sortedFiles("csv")];
  const expected = await firstCells(await bench.profile(parquet, setup, { threads: 1 }));
  expect(await firstCells(await bench.profile(parquet, setup, { threads: 4 }))).toEqual(expected);
  expect(await firstCells(await bench.profile(csv, setup, { threads: 3 }))).toEqual(expected);
});

test("a sample says that it is one", async () => {
  const { report } = await bench.profileQuery("SELECT 'u' || i AS user FROM range(2000) t(i)", {
    sample: { rows: 100 },
  });
  expect(measuredOn(report)).toBe("sample of 100 of 2,000 rows");
  expect(report.verdict.text).toMatch(/in the sample$/);
  expect(report.coverage).toMatchObject({ rowsEvaluated: 100, rowsPassedOver: 1900 });
  expect(report.coverage.limits).toContainEqual({
    subject: "Nearly unique",
    reason: "needs every row checked",
  });
  expect(report.coverage.checks.filter(({ state }) => state === "exact")).toEqual([]);
});

test.each(["t.parquet", "t.csv"])(
  "%s no larger than the sample is exact; one row more is not",
  async (name) => {
    const dataset = await bench.open(await bench.write("FROM range(100) t(i)", name));
    for (const method of ["first", "random"] as const) {
      expect((await dataset.run({ sample: { method, rows: 99 } })).run).toMatchObject({
        precision: "sampled",
        evaluatedRows: 99,
      });
      expect((await dataset.run({ sample: { method, rows: 100 } })).run).toMatchObject({
        precision: "exact",
        totalRows: 100,
      });
    }
  },
);

test("equal per value passes on what a rare value cannot take", async () => {
  const query = `SELECT CASE WHEN i < 4 THEN 'rare' WHEN i < 100 THEN 'some' ELSE 'most' END AS kind,
    TIMESTAMP '2024-01-01' + to_minutes(i) AS at FROM range(4320) t(i)`;
  const { dataset, report } = await bench.profileQuery(query, {
    sample: { method: "equal-per-value", column: "kind", rows: 64 },
  });
  expect(named(report.columns, "kind").top.map(({ count }) => count)).toEqual([30, 30, 4]);
  const daily = await dataset.run({
    sample: { method: "equal-per-value", column: "at", window: "day", rows: 30 },
  });
  const days = (await rowsOf({ dataset, report: daily }, { type: "all" })).map(({ cells }) =>
    String(cells[1]).slice(9, 10),
  );
  expect(days.join("")).toBe("1".repeat(10) + "2".repeat(10) + "3".repeat(10));
});

test("a sample's windows are cut on the clock of the setup's zone", async () => {
  // One UTC day, whose last 9 hours are the next day in Tokyo.
  const path = await bench.write(
    "SELECT i, TIMESTAMPTZ '2024-01-01 00:00:00Z' + to_minutes(i) AS at FROM range(1440) t(i)",
  );
  const sample = { method: "equal-per-value", column: "at", window: "day", rows: 400 } as const;
  const { dataset } = await bench.profile(path, { sample });
  const minutes = await firstCells({
    dataset,
    report: await dataset.run({ sample, timeZone: "Asia/Tokyo" }),
  });
  expect(minutes.filter((minute) => minute >= 15 * 60)).toHaveLength(200);
});

test.each(["t.parquet", "t.csv"])("filters and scope choose the rows of %s", async (name) => {
  const query =
    "SELECT i, 'Item ' || i AS label, TIMESTAMP '2024-01-01' + to_hours(i) AS at, nullif(i % 10, 0) AS digit FROM range(200) t(i)";
  const dataset = await bench.open(await bench.write(query, name));
  const chosen = async (setup: Setup) => firstCells({ dataset, report: await dataset.run(setup) });
  expect(await chosen({ filters: [{ column: "i", min: "7.5", max: 10 }] })).toEqual([8, 9, 10]);
  expect(
    await chosen({
      filters: [
        { column: "label", contains: "item 19" },
        { column: "digit", missing: true },
      ],
    }),
  ).toEqual([190]);
  expect(await chosen({ filters: [{ column: "at", min: "2024-01-02 22:00", max: "2024-01-02" }] })).toEqual([
    46, 47,
  ]);
  expect(await chosen({ filters: [{ column: "at", is: "2024-01-09" }] })).toHaveLength(8);
  expect(await chosen({ filters: [{ column: "i", is: 3 }], scope: { unfiltered: true } })).toHaveLength(200);
  expect(await chosen({ scope: { rows: { from: 5, to: 7 } } })).toEqual([4, 5, 6]);
  expect(
    await chosen({ scope: { rows: { from: 5, to: 70 } }, sample: { method: "first", rows: 2 } }),
  ).toEqual([4, 5]);
  expect(
    await chosen({ filters: [{ column: "digit", is: 9 }], sample: { method: "first", rows: 2 } }),
  ).toEqual([9, 19]);
});

test("a run can be scoped to files", async () => {
  const { report } = await bench.profile(await sortedFiles("parquet"), { scope: { files: ["2.parquet"] } });
  expect(named(report.columns, "i")).toMatchObject({ min: 280_000, distinct: 20_000 });
  expect(measuredOn(report)).toBe("20,000 chosen rows");
});

test.each<[Setup, string, RegExp]>([
  [{ sample: { rows: 0 } }, "sample.rows", /1 or more/],
  [{ sample: { seed: 1.5 } }, "sample.seed", /whole number/],
  [{ sample: { method: "equal-per-value" } }, "sample.column", /Choose the column/],
  [{ scope: { columns: ["ID"] } }, "scope.columns", /Did you mean "id"/],
  [{ scope: { rows: { from: 9, to: 2 } } }, "scope.rows", /ends before it starts/],
  [{ filters: [{ column: "gone", is: 1 }] }, "filters.0", /no column named "gone"/],
  [{ filters: [{ column: "id", min: "many" }] }, "filters.0", /needs a number/],
  [{ filters: [{ column: "id", min: 5, max: 1 }] }, "filters.0", /minimum above/],
  [{ values: "metadata" }, "values", /Only Parquet/],
])("%j is named beside its field before anything runs", async (setup, field, message) => {
  const dataset = await bench.open(bench.csv("id\n1\n2\n"));
  expect((await dataset.plan(setup)).problems).toEqual([
    { field, message: expect.stringMatching(message) as string },
  ]);
  await expect(dataset.run(setup)).rejects.toMatchObject({ code: "bad-setup" });
});

test("a filter that matches nothing gives no report", async () => {
  const dataset = await bench.open(bench.csv("id\n1\n2\n"));
  const setup = { filters: [{ column: "id", is: 1.5 }] };
  await expect(dataset.run(setup)).rejects.toThrow(/No row matches/);
  expect((await dataset.plan(setup)).problems.map(({ field }) => field)).toEqual(["filters"]);
});

test("malformed and totals rows outlive the source that a sample or a filter was drawn from", async () => {
  const dataset = await bench.open(bench.csv("item,n\na,1\nb,2,9\nc,3\nd,4\nTotal,10\n"));
  for (const setup of [
    { sample: { method: "first", rows: 3 }, filters: [{ column: "n", min: 1 }] },
    { filters: [{ column: "n", min: 2 }] },
  ] satisfies Setup[]) {
    const report = await dataset.run(setup);
    expect(findingRows(report)).toMatchObject({ "malformed-rows": 1, "totals-row": 1 });
    await expectFindingsOpenTheirRows({ dataset, report });
  }
});
