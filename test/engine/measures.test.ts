import { join } from "node:path";
import { readFileSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { quoteText } from "../../src-main/engine/db/quote.ts";
import { reportSchema } from "../../src-shared/schema/report.ts";
import {
  expectFindingsOpenTheirRows,
  expectValuesOpenTheirRows,
  named,
  rowsOf,
  Workbench,
} from "./workbench.ts";

const bench = new Workbench();

async function columnOf(values: string, type: string) {
  const profiled = await bench.profileQuery(`SELECT unnest([${values}]::${type}[]) AS v`);
  await expectValuesOpenTheirRows(profiled);
  return named(profiled.report.columns, "v");
}

describe("numbers", () => {
  test("percentiles are interpolated", async () => {
    const column = await columnOf("1, 2, 3, 4, 5, NULL", "INTEGER");
    expect(column).toMatchObject({
      missing: 1,
      distinct: 5,
      mean: 3,
      p5: 1.2,
      p25: 2,
      p50: 3,
      p95: 4.8,
      iqr: 2,
    });
    expect(column.sd).toBeCloseTo(Math.sqrt(2.5), 12);
  });

  test("NaN and infinities are counted apart and left out of the statistics", async () => {
    const column = await columnOf("'-1', '0', '-0.0', '5', 'inf', 'inf', '-inf', 'nan'", "DOUBLE");
    expect(column).toMatchObject({
      min: -1,
      max: 5,
      mean: 1,
      nan: 1,
      infinite: 3,
      zero: 2,
      negative: 1,
      distinct: 6,
    });
    expect(column).toMatchObject({ positiveInfinity: 2, negativeInfinity: 1 });
  });

  test("one value has no SD", async () => {
    expect(await columnOf("0.1", "DOUBLE")).toMatchObject({ mean: 0.1, sd: null, p50: 0.1 });
  });

  test("integers past 2^53 stay exact", async () => {
    expect(await columnOf("-9223372036854775808, 9223372036854775807", "BIGINT")).toMatchObject({
      min: "-9223372036854775808",
      max: "9223372036854775807",
      mean: -0.5,
    });
    expect(await columnOf("9007199254740993, 9007199254740995, 9007199254740997", "BIGINT")).toMatchObject({
      p25: "9007199254740994",
      mean: "9007199254740995",
      sd: 2,
      iqr: 2,
    });
  });

  test("huge and tiny numbers neither overflow nor vanish", async () => {
    expect((await columnOf("1e308, -1e308", "DOUBLE")).sd).toBeCloseTo(Math.SQRT2 * 1e308, -295);
    expect(((await columnOf("1e-200, 3e-200", "DOUBLE")).sd ?? 0) * 1e200).toBeCloseTo(Math.SQRT2, 12);
  });

  test("a FLOAT falls in the bar that its digits say", async () => {
    const { histogram, min } = await columnOf("0.1, 0.7, 0.7, 2.3", "FLOAT");
    expect(min).toBe(0.1);
    expect(histogram?.find(({ from }) => from === 0.7)?.count).toBe(2);
  });
});

test("text has lengths in characters, extremes by code point and ties by value", async () => {
  const column = await columnOf(
    "'b', 'a', 'é😀', 'Z', '', chr(160) || chr(9), '12', '1.5', '2024-01-31'",
    "VARCHAR",
  );
  expect(column).toMatchObject({ min: "", max: "é😀", empty: 1, blank: 1, mean: null });
  expect(column.length).toMatchObject({ min: 0, max: 10, p50: 2 });
  expect(column.parses).toEqual({ wholeNumber: 1, decimal: 2, date: 1, dateTime: 0 });
  expect(column.top.slice(0, 3).map(({ value }) => value)).toEqual(["", "1.5", "12"]);
});

test("times are ISO 8601 in UTC, with calendar bars", async () => {
  const column = await columnOf("'2024-01-01 00:00:00+02', '2024-12-31 12:00:00.25Z'", "TIMESTAMPTZ");
  expect(column).toMatchObject({ min: "2023-12-31T22:00:00Z", max: "2024-12-31T12:00:00.25Z" });
  expect(column.p50).toBe("2024-07-01T17:00:00.125Z");
  expect(column.histogram?.[1]).toEqual({
    from: "2024-01-01T00:00:00Z",
    to: "2024-02-01T00:00:00Z",
    count: 0,
  });
  expect(await columnOf("'0001-01-01', '2024-03-01', '9999-12-31'", "DATE")).toMatchObject({
    p50: "2024-03-01",
  });
});

test("booleans, lists and structs", async () => {
  const { report } = await bench.profileQuery(
    "SELECT i % 3 = 0 AS flag, range(i) AS list, {city: 'x' || i} AS address FROM range(6) t(i)",
  );
  expect(named(report.columns, "flag")).toMatchObject({ trueCount: 2, falseCount: 4 });
  expect(named(report.columns, "list").length).toMatchObject({ min: 0, max: 5, mean: 2.5 });
  expect(named(report.columns, "address.city").distinct).toBe(6);
});

test("every DuckDB type is measured, and its values open their rows", async () => {
  const path = join(bench.folder, "types.duckdb");
  await bench.sql.run(`ATTACH ${quoteText(path)} AS types (STORAGE_VERSION 'latest');
    CREATE TABLE types.everything AS SELECT * EXCLUDE (medium_enum, large_enum) FROM test_all_types(), range(2) t(copy) WHERE copy = 0 OR bool;
    ALTER TABLE types.everything DROP copy; DETACH types`);
  const profiled = await bench.profile(path);
  const { columns, coverage } = reportSchema.parse(JSON.parse(JSON.stringify(profiled.report)));
  expect(coverage.limits).toEqual([]);
  expect(columns.length).toBeGreaterThan(55);
  for (const { name, missing, top } of columns) {
    expect((missing ?? NaN) + top.reduce((rows, { count }) => rows + count, 0), name).toBe(4);
  }
  await expectValuesOpenTheirRows(profiled);
  await expectFindingsOpenTheirRows(profiled);
});

test("a column that cannot be read is unavailable, and the rest of the report stands", async () => {
  bench.allowUnavailable();
  const path = await bench.write(
    "SELECT i, md5(i::VARCHAR) AS broken, nullif(i % 2, 0) AS odd FROM range(1000) t(i)",
  );
  const { offset } = await bench.sql.one<{ offset: number }>(
    `SELECT data_page_offset AS "offset" FROM parquet_metadata(${quoteText(path)}) WHERE path_in_schema = 'broken'`,
  );
  writeFileSync(path, readFileSync(path).fill(0xff, offset, offset + 200));
  for (const [setup, keep, evaluated] of [
    [{}, "loaded", 1000],
    [{}, "rows", 1000],
    [{ sample: { rows: 100 } }, "rows", 100],
  ] as const) {
    const profiled = await bench.profile(path, setup, { keep });
    const { columns, coverage, run } = profiled.report;
    expect(named(columns, "broken")).toMatchObject({
      unavailable: expect.any(String) as string,
      missing: null,
    });
    expect(named(columns, "i").distinct).toBe(evaluated);
    expect(run.evaluatedRows).toBe(evaluated);
    expect(coverage.limits.map(({ subject }) => subject)).toContain("broken");
    const missing = await rowsOf(profiled, { type: "missing", columns: ["odd"] }, { allowRead: true });
    expect(missing).toHaveLength(named(columns, "odd").missing ?? -1);
  }
});

test("a header with no rows is never clean", async () => {
  const { report } = await bench.profile(bench.csv("a,b\n"));
  expect(report.verdict).toEqual({ problems: 0, notes: 0, cleanColumns: 0, text: "No rows to check" });
  expect(report.overall.completeness).toBeNull();
});

test("a spread that is tiny beside the mean keeps its digits", async () => {
  const { report } = await bench.profileQuery("SELECT 2 ** 52 + i AS v FROM range(2) t(i)");
  expect(named(report.columns, "v").sd).toBeCloseTo(Math.SQRT1_2, 12);
});
