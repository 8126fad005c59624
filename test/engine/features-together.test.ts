import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { publish } from "../../src-main/engine/dataset/publish.ts";
import type { Setup } from "../../src-shared/schema/setup.ts";
import { columnsByChange } from "../../src-shared/segments/trends.ts";
import { runChecks } from "../checks/checking.ts";
import { expectCountsOpenTheirRows, rowsByLabel } from "../segments/opened-counts.ts";
import { expectFindingsOpenTheirRows, findingRows, requestFor, rowsOf, Workbench } from "./workbench.ts";

const bench = new Workbench();
const DAILY = { grain: { window: "day", column: "t" } } satisfies Setup;

test("totals rows of partitioned files outlive a sample, and open as they were written", async () => {
  for (const year of [2023, 2024]) {
    mkdirSync(join(bench.folder, `year=${year}`));
    bench.csv(`t,n,m\n${year}-01-01,1,2\n${year}-01-02,2,3\nTotal,3,2.5\n`, `year=${year}/part.csv`);
  }
  const profiled = await bench.profile(bench.folder, { sample: { method: "random", rows: 3 } });
  expect(findingRows(profiled.report)["totals-row"]).toBe(2);
  expect((await rowsOf(profiled, { type: "totals-row" })).map(({ cells }) => cells)).toEqual([
    ["Total", "3", "2.5", 2023],
    ["Total", "3", "2.5", 2024],
  ]);
});

test("a filter's numbers compare as numbers where a stray word keeps the column text", async () => {
  const file = bench.csv("n\n9\n10\n100\nunknown\n70000000000000000001\n70000000000000000002\n");
  const kept = async (bounds: { min: number | string; max?: number }): Promise<unknown[]> => {
    const profiled = await bench.profile(file, { filters: [{ column: "n", ...bounds }] });
    return (await rowsOf(profiled, { type: "all" })).map(({ number }) => number);
  };
  expect(await kept({ min: 9.5, max: 100 })).toEqual([2, 3]);
  expect(await kept({ min: "70000000000000000002" })).toEqual([6]);
  expect(await kept({ min: "u" })).toEqual([4]);
});

test("a day's last nanosecond is in that day", async () => {
  const profiled = await bench.profileQuery(
    `SELECT t::TIMESTAMP_NS AS t
     FROM (VALUES ('1969-12-31 23:59:59.9999999'), ('1970-01-01 23:59:59.999999999')) times(t)`,
    { ...DAILY, columns: { t: { max: "1970-01-01" } } },
  );
  expect(rowsByLabel(profiled)).toEqual([
    ["1969-12-31", 1],
    ["1970-01-01", 1],
  ]);
  expect(findingRows(profiled.report)).toEqual({});
  await expectCountsOpenTheirRows(profiled);
});

test.each([
  ["open.csv", "t,ends\n2024-01-01,\n2024-01-02,\n"],
  ["open.jsonl", '{"t":"2024-01-01","ends":null}\n{"t":"2024-01-02","ends":null}\n'],
])("a column with no value can be a grain and end an interval, in %s", async (name, text) => {
  const profiled = await bench.profile(bench.csv(text, name), {
    grain: { window: "day", column: "ends" },
    roles: { validFrom: "t", validTo: "ends" },
    timeZone: "Europe/Berlin",
  });
  expect(rowsByLabel(profiled)).toEqual([["no time", 2]]);
  expect(profiled.report.intervalTotals).toMatchObject([{ rows: 2, bothEnds: 0, missingEnd: 2 }]);
  await expectCountsOpenTheirRows(profiled);
});

test("a load with no rows is reported as that, whatever times its setup names", async () => {
  const { report } = await bench.profile(bench.csv("t,u\n"), { ...DAILY, intervals: [["t", "u"]] });
  expect([report.run.totalRows, report.segments]).toEqual([0, []]);
});

test("text whose reading is declared gets one finding", async () => {
  const profiled = await bench.profile(bench.csv("t,n\n01/02/2024,1\n03/02/2024,2\nsoon,some\n"), {
    textAsTime: { t: "%d/%m/%Y" },
    columns: { n: { readAs: "integer" } },
  });
  expect(findingRows(profiled.report)).toEqual({ "unparsed-times:t": 1, "unparsed-numbers:n": 1 });
  await expectFindingsOpenTheirRows(profiled);
});

test("reading options that do not apply are named", async () => {
  const limits = async (file: string, read: Setup["read"]): Promise<string[]> =>
    (await bench.profile(file, { read })).report.coverage.limits.map(({ subject }) => subject);
  expect(await limits(await bench.write("SELECT -999 AS n"), { missing: ["-999"] })).toEqual([
    "The reading options types and missing",
  ]);
  expect(await limits(bench.csv("zip\n1\n"), { types: { zip: "text", zipp: "text" } })).toEqual([
    'The type given for "zipp"',
  ]);
});

test("the SQL shown passes over rows of separators only, as the count does", async () => {
  const { dataset, report } = await bench.profile(bench.csv("a,b\n1,\n,\n2,3\n"));
  const shown = await dataset.rowsSql(requestFor(report, { type: "missing", columns: ["b"] }));
  expect(await bench.sql.all(shown)).toEqual([{ a: 1, b: null }]);
});

test("an encoding that only a late byte shows is the one reported", async () => {
  const text = `a,b\n${`1,${"x".repeat(500)}\n`.repeat(3000)}2,Köln\n`;
  const file = join(bench.folder, "late.csv");
  writeFileSync(file, text, "latin1");
  const { source } = await runChecks(await bench.open(file), [{ type: "not_null", column: "a" }]);
  expect(source.read.encoding).toBe("windows-1252");
});

test("a pattern gives no count that the file's own text would not", async () => {
  const file = bench.csv("price,zip\n1.50,60614\n2.00,123\n");
  const checks = [
    { type: "pattern", column: "price", pattern: "^\\d\\.\\d\\d$" },
    { type: "pattern", column: "zip", pattern: "^\\d{5}$" },
  ] as const;
  const outcomes = async (read: Setup["read"]): Promise<unknown[]> =>
    (await runChecks(await bench.open(file), [...checks], { read })).results.map(
      ({ state, failedRows }) => failedRows ?? state,
    );
  expect(await outcomes(undefined)).toEqual(["errored", 1]);
  expect(await outcomes({ types: { price: "text" } })).toEqual([0, 1]);
});

test.each([
  ["a,b\n", "It has no rows."],
  ["a,b\n1,2\noops\n3,4\n", "1 malformed row: "],
])("publishing says what no check spoke for", async (text, words) => {
  const { outcome, message } = await publish(
    await bench.open(bench.csv(text)),
    {
      checks: [
        { name: "few", type: "row_count", max: 10 },
        { name: "tidy", type: "well_formed", severity: "warn" },
      ],
    },
    { path: join(bench.folder, "live.csv"), replace: true },
  );
  expect([outcome, message]).toEqual(["published", expect.stringContaining(words)]);
});

test("among many small segments, a broken one is a change and the worst of chance is not", async () => {
  // Both are missing in 1 or 2 of 30 rows. At 5%, chance gives 8 of 30 about once in 12,000 segments.
  const missingIn = (worst: number): string =>
    `if(i % 30 < if(i // 30 = 700, ${worst}, 1 + i // 30 % 2), NULL, 1)`;
  const { report } = await bench.profileQuery(
    `SELECT ${missingIn(8)} AS steady, ${missingIn(12)} AS broken FROM range(90000) rows(i)`,
    { grain: { chunk: 30 } },
  );
  expect(columnsByChange(report, "missing").map(({ trend, change }) => [trend.column, change > 0])).toEqual([
    ["broken", true],
    ["steady", false],
  ]);
});

test("checks do not pass while one of the files cannot be read", async () => {
  const good = await bench.write("SELECT i AS id, NULL::INT AS note FROM range(3) t(i)");
  const dataset = await bench.open([good, bench.csv("PAR1 cut short", "broken.parquet")]);
  const check = (column: string) => dataset.check({ checks: [{ name: column, type: "not_null", column }] });
  expect(await check("id")).toMatchObject({
    health: "erroring",
    results: [{ state: "errored", error: "broken.parquet could not be read, so not every row was judged." }],
  });
  expect(await check("note")).toMatchObject({ health: "failing", results: [{ failedRows: 3 }] });
});
