import { describe, expect, it } from "vitest";
import { failingRows } from "../../src-shared/checks/health.ts";
import { renderResult } from "../../src-shared/export/render-result.ts";
import { reportSchema } from "../../src-shared/schema/report.ts";
import type { Selection } from "../../src-shared/schema/selection.ts";
import { withoutValues } from "../../src-shared/without-values/without-values.ts";
import { named, requestFor, rowsOf, Workbench } from "./workbench.ts";

const bench = new Workbench();
const GAPS: Selection = { type: "missing", columns: ["x"] };
const table = (columns: string, rows = 1000): string => `SELECT ${columns} FROM range(${rows}) t(i)`;
/** x is missing in 50 of the 100 web rows, and in 10 others. */
const WEB = table(`if(i % 10 = 3, 'web', ['shop', 'phone'][1 + i % 2]) AS source,
  if(i % 20 = 3 OR i % 100 = 4, NULL, i * 7919 % 1009) AS x`);
const ON_WEB = "83.3% of these have source = “web”, which is 10.0% of all rows.";

async function placed(location: string | string[], selection: Selection = GAPS) {
  const profiled = await bench.profile(location);
  const found = (await profiled.dataset.concentrations(requestFor(profiled.report, selection))) ?? [];
  for (const each of found) {
    expect(await rowsOf(profiled, each.selection)).toHaveLength(each.rows);
    const place = each.selection.type === "every" ? each.selection.of[1] : undefined;
    expect(await rowsOf(profiled, place!)).toHaveLength(each.placeRows);
  }
  return found.map(({ summary }) => summary);
}

describe("where the rows sit", () => {
  it("names a value of another column in the report, its exports and no copy without values", async () => {
    const { report } = await bench.profileQuery(WEB);
    const finding = reportSchema.parse(report).findings.find(({ kind }) => kind === "missing-values");
    const place = { kind: "value", column: "source", value: "web" };
    expect(finding?.concentrations).toMatchObject([{ place, rows: 50, placeRows: 100, summary: ON_WEB }]);
    for (const format of ["markdown", "html"] as const)
      expect(renderResult(report, format)).toContain("which is 10.0% of all rows");
    expect(JSON.stringify(withoutValues(report))).not.toContain("web");
  });

  it("names a file, and not the stretch of rows that it is", async () => {
    const files = [];
    for (const n of [0, 1, 2, 3, 4])
      files.push(
        await bench.write(table(`if(${n} = 3 AND i % 2 = 0, NULL, i) AS x, i % 3 AS y`, 100), `f${n}.csv`),
      );
    expect(await placed(files)).toEqual(["All of these are in f3.csv, which is 20.0% of all rows."]);
  });

  it("names a stretch of rows", async () => {
    const path = await bench.write(table("if(i BETWEEN 200 AND 249, NULL, i) AS x"));
    expect(await placed(path)).toEqual(["All of these are in rows 201 to 250, which is 5.0% of all rows."]);
  });

  it("finds the true ends of a stretch that has more rows than it looks at", async () => {
    const path = await bench.write(table("if(i BETWEEN 20000 AND 24999, NULL, i) AS x", 50_000));
    expect(await placed(path)).toEqual([
      "All of these are in rows 20,001 to 25,000, which is 10.0% of all rows.",
    ]);
  });

  it.each([
    ["DATE '2024-01-01' + (i % 100)::INT", "from 2024-01-11 to 2024-01-15"],
    ["TIMESTAMP '2024-01-01' + to_days(i % 100) + to_minutes(i)", "from 2024-01-11 to 2024-01-15"],
    [
      "TIMESTAMPTZ '2024-01-01 00:00:00Z' + to_minutes(i % 100 * 12)",
      "from 2024-01-01 02:00 to 2024-01-01 02:59",
    ],
  ])("names a stretch of time in shuffled rows: %s", async (time, words) => {
    const path = await bench.write(table(`${time} AS t, if(i % 100 BETWEEN 10 AND 14, NULL, i) AS x`));
    expect(await placed(path)).toEqual([`All of these have t ${words}, which is 5.0% of all rows.`]);
  });

  it("says nothing of scattered rows, few rows or a common value", async () => {
    const noise = Array.from({ length: 40 }, (_, at) => `hash(i, ${at}) % ${2 + (at % 5)} AS c${at}`).join(
      ", ",
    );
    for (const gap of [
      "hash(i, 'a') % 70 = 0",
      "hash(i, 'b') % 10 = 0",
      "i % 120 = 0",
      "i % 14 = 0 AND i % 5 > 0",
    ]) {
      const path = await bench.write(
        table(`if(${gap}, NULL, i) AS x, i % 10 = 0 AS rare, i % 2 AS half, ${noise}`),
      );
      expect(await placed(path), gap).toEqual([]);
    }
  });

  it("says nothing that follows from the column itself", async () => {
    const coded = await bench.write(table("'c' || i % 10 AS x, 'code' || i % 10 AS code"));
    expect(await placed(coded, { type: "values", column: "x", values: ["c3"] })).toEqual([]);
    const sorted = await bench.write(table("i AS x"));
    expect(
      await placed(sorted, { type: "range", column: "x", from: 950, to: null, includesTo: true }),
    ).toEqual([]);
  });

  it("takes the copies of one row for one case", async () => {
    const path = await bench.write(table("if(i % 30 = 0, 0, i) AS id, id % 7 AS kind"));
    expect(await placed(path, { type: "duplicates" })).toEqual([]);
  });

  it("places a failed check's rows, and on request those of the user's SQL", async () => {
    const dataset = await bench.open(await bench.write(WEB));
    const report = await dataset.check({
      checks: [
        { name: "plain", type: "not_null", column: "x" },
        { name: "picked", type: "custom_sql", query: "SELECT * FROM data WHERE x IS NULL" },
        { name: "grouped", type: "custom_sql", query: "SELECT x, 'web' AS source FROM data GROUP BY x" },
      ],
    });
    expect(named(report.results, "plain").concentrations?.[0]?.summary).toBe(ON_WEB);
    expect(renderResult(report, "markdown")).toContain("83.3% of these");
    expect(JSON.stringify(withoutValues(report))).not.toContain("web");

    const request = failingRows(report, named(report.results, "picked"))!;
    const [found] = (await dataset.concentrations(request))!;
    expect(found?.summary).toBe(ON_WEB);
    const narrowed = { ...request, selection: found!.selection };
    expect((await dataset.openRows(narrowed)).total).toBe(50);
    const sql = await dataset.rowsSql(narrowed);
    await bench.sql.run(`CREATE TABLE data AS ${WEB}`);
    expect(await bench.sql.all(sql)).toHaveLength(50);
    expect(await dataset.concentrations(failingRows(report, named(report.results, "grouped"))!)).toEqual([]);
  });

  it("finds one column among 1,000", async () => {
    const names = Array.from({ length: 1000 }, (_, at) => `c${at}`);
    const cell = (row: number, at: number) =>
      at === 0 && row % 20 === 7 ? "" : at === 900 ? Number(row % 10 === 7) : at === 0 ? row : row % 3;
    const lines = Array.from({ length: 300 }, (_, row) => names.map((_name, at) => cell(row, at)).join(","));
    const dataset = await bench.open(bench.csv(`${[names.join(","), ...lines].join("\n")}\n`));
    const { results } = await dataset.check({ checks: [{ name: "n", type: "not_null", column: "c0" }] });
    expect(results[0]?.concentrations).toMatchObject([
      { place: { column: "c900", value: 1 }, rows: 15, placeRows: 30 },
    ]);
  });

  it("reads nothing without leave", async () => {
    const { dataset, report } = await bench.profileQuery(WEB);
    await dataset.release();
    const request = requestFor(report, GAPS);
    expect(
      await bench.readsDuring(async () => expect(await dataset.concentrations(request)).toBeNull()),
    ).toEqual([]);
    expect(await dataset.concentrations({ ...request, allowRead: true })).toMatchObject([
      { summary: ON_WEB },
    ]);
  });

  it("says when its shares are a sample's", async () => {
    const { report } = await bench.profileQuery(WEB, { sample: { method: "random", rows: 800, seed: 1 } });
    expect(report.findings.flatMap((each) => each.concentrations ?? [])[0]?.summary).toMatch(
      /of the sampled rows\.$/,
    );
  });
});
