import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { quoteText } from "../../src-main/engine/db/quote.ts";
import { expectFindingsOpenTheirRows, findingRows, named, Workbench } from "./workbench.ts";

const folder = process.env.ASSAY_REFERENCE_DATA ?? "";
const bench = new Workbench();
const near = (value: number) => expect.closeTo(value, 3) as number;

// The figures were computed with pandas and NumPy.
describe.runIf(folder)("public data with known answers", () => {
  test("fastfood.csv", async () => {
    const profiled = await bench.profile(join(folder, "fastfood.csv"));
    const { report } = profiled;
    expect(report.run.totalRows).toBe(515);
    expect(report.overall).toMatchObject({ columns: 18, completeness: near(93.0205) });
    expect(findingRows(report)).toEqual({
      "mixed-spellings:item": 4,
      "missing-values": 214,
      "missing-together:vit_c": 210,
      "nearly-unique:item": 18,
      "single-value:salad": 515,
    });
    expect(report.findings[1]?.evidence.items.map(({ label, rows }) => `${label ?? ""} ${rows}`)).toEqual([
      "vit_a 214",
      "fiber 12",
      "protein 1",
    ]);
    expect(named(report.columns, "item").distinct).toBe(505);
    await expectFindingsOpenTheirRows(profiled);
  });

  test("small_table.csv", async () => {
    const { report } = await bench.profile(join(folder, "small_table.csv"));
    expect([report.run.totalRows, report.overall.columns, findingRows(report)["duplicate-rows"]]).toEqual([
      13, 8, 2,
    ]);
    expect(Object.fromEntries(report.columns.map((column) => [column.name, column]))).toMatchObject({
      a: { mean: near(3.7692), sd: near(2.0878), p5: near(1.6), p95: near(7.4) },
      c: { missing: 2, distinct: 6, p50: 7 },
      d: { p5: near(213.7), p95: near(6335.436), iqr: near(2453.1) },
      e: { trueCount: 8 },
      f: { length: { mean: near(3.4615) } },
      date_time: { category: "time", distinct: 12 },
    });
  });

  test("nyc_weather.csv", async () => {
    const { report } = await bench.profile(join(folder, "nyc_weather.csv"));
    expect(report.run.totalRows).toBe(26_115);
    expect(report.findings.filter(({ kind }) => kind === "far-outliers")).toMatchObject([
      { columns: ["wind_speed"], rows: 1, evidence: { items: [{ value: near(1048.36058) }] } },
    ]);
    expect(report.findings.filter(({ kind }) => kind === "missing-together")).toMatchObject([
      { columns: ["temp", "dewp", "humid"], rows: 1 },
    ]);
  });

  test("taxi_sample.parquet", async () => {
    const { report } = await bench.profile(join(folder, "taxi_sample.parquet"));
    expect([report.run.totalRows, report.overall.columns]).toEqual([1000, 18]);
  });

  test("each Parquet test file has the row count of its footer", async () => {
    const names = readdirSync(join(folder, "parquet-testing"));
    expect(names.length).toBeGreaterThan(10);
    for (const name of names) {
      const path = join(folder, "parquet-testing", name);
      const { rows } = await bench.sql.one<{ rows: number }>(
        `SELECT num_rows AS rows FROM parquet_file_metadata(${quoteText(path)})`,
      );
      const profiled = await bench.profile(path);
      expect([name, profiled.report.run.evaluatedRows, profiled.report.coverage.limits]).toEqual([
        name,
        rows,
        [],
      ]);
      await expectFindingsOpenTheirRows(profiled);
    }
  });
});
