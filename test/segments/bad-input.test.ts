import { expect, test } from "vitest";
import type { Setup } from "../../src-shared/schema/setup.ts";
import { Workbench } from "../engine/workbench.ts";

const bench = new Workbench();
const TABLE = `SELECT TIMESTAMP '2020-01-01' + to_hours(i) AS "at", 'x' AS s FROM range(20001) t(i)`;
const DAILY = { grain: { window: "day", column: "at" } } satisfies Setup;

test("each bad setting is named by its field, before anything is read", async () => {
  const dataset = await bench.open(await bench.write(TABLE));
  const faults: [string, Setup][] = [
    ["timeZone", { timeZone: "Europe/Atlantis" }],
    ["textAsTime.s", { textAsTime: { s: "%Y-%Q" } }],
    ["textAsTime.s", { textAsTime: { s: "dd/mm/yyyy" } }],
    ["textAsTime.gone", { textAsTime: { gone: "%Y" } }],
    ["latencyOver", { latencyOver: "1 fortnight" }],
    ["roles.event", { roles: { event: "s" } }],
    ["intervals.0", { roles: { event: "at" }, intervals: [["event", "received"]] }],
    ["grain", { grain: { window: "day", column: "s" } }],
    ["grain", { grain: { chunk: 1 } }],
    ["grain", { ...DAILY, scope: { columns: ["s"] } }],
    ["values", { ...DAILY, values: "metadata" }],
    ["expected", { grain: "file", expected: {} }],
    ["expected.from", { ...DAILY, expected: { from: "2024-02-01", before: "2024-01-01" } }],
    ["expected.before", { ...DAILY, expected: { before: "2024-02-30" } }],
    ["expected.windows", { grain: { window: "week", column: "at" }, expected: { windows: "weekdays" } }],
  ];
  const reads = await bench.readsDuring(async () => {
    for (const [field, setup] of faults) {
      expect((await dataset.plan(setup)).problems.map((problem) => problem.field)).toEqual([field]);
      await expect(dataset.run(setup)).rejects.toMatchObject({ code: "bad-setup" });
    }
  });
  expect(reads).toEqual([]);
});

test("a fault that only the rows show stops the run, and the next plan names it", async () => {
  const parquet = await bench.open(await bench.write(TABLE));
  const csv = await bench.open(bench.csv(`at\n${"2024-01-01\n".repeat(30_000)}soon\n`));
  const hourly: Setup = { grain: { window: "hour", column: "at" } };
  for (const [dataset, setup, field, words] of [
    [parquet, hourly, "grain", "more than 20,000 segments"],
    [parquet, { ...hourly, sample: { rows: 10 } }, "grain", "more than 20,000 segments"],
    [parquet, { ...DAILY, compare: { baseline: "1999" } }, "compare", "No segment"],
    [csv, { ...DAILY, sample: { rows: 10 } }, "grain", "Text as time"],
  ] as const) {
    await expect(dataset.run(setup)).rejects.toThrow(words);
    expect((await dataset.plan(setup)).problems).toMatchObject([{ field }]);
  }
});

test("too many expected windows are not checked, and windows that a filter hides are out of scope", async () => {
  const dataset = await bench.open(await bench.write(TABLE));
  const { gaps } = await dataset.run({ ...DAILY, expected: { from: "1900-01-01" } });
  expect(gaps).toMatchObject({ expected: null, runs: [] });
  expect(gaps?.problem).toMatch("a shorter range or a coarser grain");
  const filtered = await dataset.run({
    ...DAILY,
    filters: [{ column: "at", min: "2019-12-31", max: "2020-01-02" }],
    expected: { from: "2019-12-30", before: "2020-01-05" },
  });
  expect(filtered.gaps?.runs.map(({ kind, first, windows }) => [kind, first, windows])).toEqual([
    ["out-of-scope", "2019-12-30", 1],
    ["empty", "2019-12-31", 1],
    ["out-of-scope", "2020-01-03", 2],
  ]);
});

test("a table with no rows, or no times, has nothing to cut", async () => {
  const setup: Setup = { ...DAILY, expected: {}, intervals: [["at", "done"]] };
  const query = (rows: number) => `SELECT NULL::DATE AS "at", NULL::DATE AS done FROM range(${rows})`;
  expect((await bench.profileQuery(query(0), setup)).report).toMatchObject({
    segments: [],
    gaps: { expected: 0 },
    intervalTotals: [{ rows: 0, p50Seconds: null }],
  });
  expect((await bench.profileQuery(query(2), setup)).report.segments).toMatchObject([
    { label: "no time", totalRows: 2 },
  ]);
});
