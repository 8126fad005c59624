import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { mean, median } from "d3-array";
import { describe, expect, test } from "vitest";
import { reportSchema } from "../../src-shared/schema/report.ts";
import type { Setup } from "../../src-shared/schema/setup.ts";
import { largestChangesFirst } from "../../src-shared/segments/compare-segments.ts";
import { columnsByChange, trendBars, trendPoints } from "../../src-shared/segments/trends.ts";
import { Workbench } from "../engine/workbench.ts";
import { countOpened, expectCountsOpenTheirRows, rowsByLabel } from "./opened-counts.ts";

const bench = new Workbench();
const DAILY = { grain: { window: "day", column: "at" } } satisfies Setup;

test("each column is measured by segment, and rows with no time have their own", async () => {
  const profiled = await bench.profileQuery(
    `SELECT "at"::TIMESTAMP AS "at", x::DOUBLE AS x, s FROM (VALUES
       ('2023-12-31 00:00', '1', 'a'), ('2023-12-31 23:59:59.999999', '4', ''), ('2023-12-31 12:00', 'nan', ' '),
       ('2023-12-31 13:00', '-inf', 'a'), ('2024-01-01 00:00', NULL, NULL), (NULL, '7', 'b'), ('infinity', '8', 'b')
     ) t("at", x, s)`,
    DAILY,
  );
  const { segments, trends } = reportSchema.parse(profiled.report);
  expect(segments).toMatchObject([
    { label: "2023-12-31", totalRows: 4, missingRate: 0 },
    { label: "2024-01-01", totalRows: 1, missingRate: 2 / 3, comparedWith: 0 },
    { label: "no time", totalRows: 2, missingRate: 1 / 6, apart: "missing", comparedWith: null },
  ]);
  expect(trends.slice(1)).toMatchObject([
    {
      missing: [0, 1],
      nonFinite: [2],
      empty: null,
      distinct: [4, 0, 2],
      mean: [2.5, null, 7.5],
      median: [2.5, null, 7.5],
    },
    { missing: [0, 1], empty: [1], blank: [1], distinct: [3, 0, 1], mean: null },
  ]);
  await expectCountsOpenTheirRows(profiled);
});

test.each(["t.parquet", "t.csv"])(
  "figures over many row groups of %s agree with arithmetic",
  async (name) => {
    const rows = 270_000;
    const columns = { few: (i: number) => (i % 7) * (i % 3), many: (i: number) => (i * 7919) % 100_003 };
    const path = await bench.write(
      `SELECT DATE '2024-01-01' + (i % 3)::INT AS "at", (i % 7) * (i % 3) AS few, (i * 7919) % 100003 AS many FROM range(${rows}) t(i)`,
      name,
    );
    const { report } = await bench.profile(path, DAILY, { keep: "loaded" });
    for (const [column, valueOf] of Object.entries(columns)) {
      const days = [0, 1, 2].map((day) => Array.from({ length: rows / 3 }, (_, k) => valueOf(k * 3 + day)));
      expect(report.trends.find((trend) => trend.column === column)).toMatchObject({
        distinct: days.map((values) => new Set(values).size),
        mean: days.map((values) => expect.closeTo(mean(values) ?? NaN, 6) as number),
        median: days.map((values) => median(values)),
      });
    }
    expect(report.columns.map(({ distinct }) => distinct)).toEqual([3, 10, 100_003]);
  },
);

test("weeks start on Monday, and a window that the rows only partly cover is not compared by its rows", async () => {
  const dataset = await bench.open(
    await bench.write(`SELECT DATE '2023-12-23' + (i // 200)::INT AS "at" FROM range(3400) t(i)`),
  );
  const weekly = await dataset.run({ grain: { window: "week", column: "at" } });
  expect(
    weekly.segments.map(({ label, totalRows, partial, largestChange }) => [
      label,
      totalRows,
      partial,
      largestChange,
    ]),
  ).toEqual([
    ["week of 2023-12-18", 400, true, null],
    ["week of 2023-12-25", 1400, false, null],
    ["week of 2024-01-01", 1400, false, null],
    ["week of 2024-01-08", 200, true, null],
  ]);
  const report = await dataset.run({ grain: { window: "month", column: "at" } });
  expect(rowsByLabel({ report })).toEqual([
    ["2023-12", 1800],
    ["2024-01", 1600],
  ]);
  expect((await dataset.run(DAILY)).segments.some(({ partial }) => partial)).toBe(false);
});

test("files, partitions and chunks come in natural order", async () => {
  for (const [part, rows] of [
    [10, 100],
    [2, 300],
    [3, 0],
  ]) {
    mkdirSync(join(bench.folder, `part=${part}`));
    await bench.write(
      `SELECT i, if(i % 2 = 0, 'v' || (i % 12), NULL) AS v FROM range(${rows}) t(i)`,
      `part=${part}/a.parquet`,
    );
  }
  const dataset = await bench.open(bench.folder);
  const cut = async (grain: Setup["grain"]) => {
    const profiled = { dataset, report: await dataset.run({ grain }) };
    await expectCountsOpenTheirRows(profiled);
    return profiled;
  };
  const byFile = await cut("file");
  expect(rowsByLabel(byFile)).toEqual([
    ["part=2/a.parquet", 300],
    ["part=3/a.parquet", 0],
    ["part=10/a.parquet", 100],
  ]);
  expect(byFile.report.segments[1]?.largestChange?.text).toBe("rows 300 → 0");
  expect(rowsByLabel(await cut({ partition: "part" }))).toEqual([
    ["2", 300],
    ["10", 100],
  ]);
  expect(rowsByLabel(await cut({ partition: "v" })).map(([label]) => label)).toEqual([
    "v0",
    "v2",
    "v4",
    "v6",
    "v8",
    "v10",
    "(missing)",
  ]);
  const chunks = await cut({ chunk: 180 });
  expect(rowsByLabel(chunks)).toEqual([
    ["rows 1–180", 180],
    ["rows 181–360", 180],
    ["rows 361–400", 40],
  ]);
  expect(chunks.report.segments[2]).toMatchObject({ partial: true, largestChange: null });
});

describe("a thousand seeded days", () => {
  const days = (
    broken: string,
  ) => `SELECT "at", if(hash(hash(i, 2)) % 100 < 5 OR (${broken} AND hash(hash(i, 3)) % 100 < 37), NULL, i % 50) AS a,
      if(hash(hash(i, 4)) % 100 < 30, NULL, 1) AS b, if(hash(hash(i, 5)) % 100 < 2, '', 'x') AS c
    FROM (SELECT i, TIMESTAMP '2021-01-01' + to_seconds((hash(hash(i, 1)) % 86400000)::BIGINT) AS "at" FROM range(200000) t(i))`;

  test("with no real change, under 1% name one, however many rows are read", async () => {
    const dataset = await bench.open(await bench.write(days("false")));
    for (const setup of [{}, { sample: { rows: 20_000 } }, { scope: { rows: { from: 1, to: 8000 } } }]) {
      const { segments } = await dataset.run({ ...DAILY, ...setup });
      expect(segments.length).toBeGreaterThan(995);
      expect(segments.filter(({ largestChange }) => largestChange).length).toBeLessThan(10);
    }
  });

  test("the day on which a column goes 40% missing is first", async () => {
    const dataset = await bench.open(await bench.write(days(`"at"::DATE = '2022-06-15'`)));
    for (const sample of [undefined, { rows: 100_000 }]) {
      const report = await dataset.run({ ...DAILY, sample });
      const first = report.segments[largestChangesFirst(report.segments)[0] ?? -1];
      expect(first).toMatchObject({
        label: "2022-06-15",
        largestChange: { column: "a", measure: "missing" },
      });
      expect(columnsByChange(report, "missing")[0]?.trend.column).toBe("a");
    }
  });
});

test("stray dates are set apart from the bars and the expected windows", async () => {
  const profiled = await bench.profileQuery(
    `SELECT DATE '2024-01-01' + i::INT AS "at", if(i < 3, NULL, i) AS x FROM range(10) t(i) WHERE i <> 5
     UNION ALL VALUES (DATE '0001-01-01', 1), (DATE '9999-12-31', 1), (DATE '1970-01-01', 1)`,
    { ...DAILY, expected: { windows: "all" } },
  );
  const { report } = profiled;
  expect(report.segments.filter(({ apart }) => apart === "stray").map(({ label }) => label)).toEqual([
    "0001-01-01",
    "1970-01-01",
    "9999-12-31",
  ]);
  expect(report.gaps).toMatchObject({ expected: 10, empty: 1 });
  expect(
    trendBars(report, 100)
      .map(({ state }) => state)
      .indexOf("no-rows"),
  ).toBe(5);
  const bars = trendBars(report, 3);
  expect(bars.map(({ label, totalRows }) => [label, totalRows])).toEqual([
    ["2024-01-01 to 2024-01-04", 4],
    ["2024-01-05 to 2024-01-08", 3],
    ["2024-01-09 to 2024-01-10", 2],
  ]);
  const values = (measure: "missing" | "mean") =>
    report.trends
      .slice(1)
      .flatMap((trend) => trendPoints(report, trend, measure, bars).map(({ value }) => value));
  expect([values("missing"), values("mean")]).toEqual([
    [0.75, 0, 0],
    [3, 17 / 3, 8.5],
  ]);
  for (const bar of bars) expect(await countOpened(profiled, bar.selection)).toBe(bar.totalRows);
  await expectCountsOpenTheirRows(profiled);
});

test("a grain leaves the profile of every type as it is, whatever the columns are called", async () => {
  const path = join(bench.folder, "types.duckdb");
  await bench.sql.run(
    `ATTACH '${path}' AS t;
     CREATE TABLE t.t AS SELECT *, 1 AS segment, 2 AS value, 3 AS n, 4 AS place FROM test_all_types(); DETACH t`,
  );
  const dataset = await bench.open(path, { keep: "loaded" });
  const plain = await dataset.run({});
  const cut = await dataset.run({ grain: { partition: "value" } });
  expect(cut.columns).toEqual(plain.columns);
  expect(cut.trends.map(({ missing, distinct }) => [missing?.[0] ?? 0, distinct?.[0] ?? 0])).toEqual(
    plain.columns.map(({ missing, distinct }) => [missing, distinct]),
  );
});
