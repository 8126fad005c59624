import { quantile } from "d3-array";
import { expect, test } from "vitest";
import type { Setup } from "../../src-shared/schema/setup.ts";
import { intervalCounts } from "../../src-shared/segments/intervals.ts";
import { expectFindingsOpenTheirRows, findingRows, named, Workbench } from "../engine/workbench.ts";
import { expectCountsOpenTheirRows } from "./opened-counts.ts";

const bench = new Workbench();

const DELAYS = `placed,loaded
01/31/2024 23:30:00,2024-02-01 00:30:00
01/31/2024 23:30:00,2024-02-01 00:30:00.000001
01/31/2024 10:00:00,2024-01-31 10:00:00
02/01/2024 10:00:00,2024-02-01 09:59:00
02/01/2024 11:00:00,
,2024-02-01 12:00:00
soon,2024-02-01 12:00:00
02/30/2024 10:00:00,
epoch,2024-02-01 12:00:00
`;
const SETUP = {
  textAsTime: { placed: "%m/%d/%Y %H:%M:%S" },
  roles: { event: "placed", received: "loaded" },
  latencyOver: "1h",
} satisfies Setup;

test("an interval counts its ends, and exactly an hour is not over an hour", async () => {
  const profiled = await bench.profile(bench.csv(DELAYS), SETUP);
  const { report } = profiled;
  expect(report.intervals).toMatchObject([
    {
      ...{ segment: null, start: "event", end: "received", rows: 9, bothEnds: 4 },
      ...{ missingStart: 1, missingEnd: 2, unparsedStart: 3, unparsedEnd: 0 },
      ...{ negative: 1, zero: 1, over: 1, p50Seconds: 1800, maxSeconds: 3600.000001 },
    },
  ]);
  // One row has an unparsed start and no end, so six reasons explain five rows.
  expect(intervalCounts(report.intervals[0]!, report.setup).slice(0, 3)).toMatchObject([
    { label: "Rows", rows: 9 },
    { label: "Both ends", rows: 4 },
    { label: "Incomplete", rows: 5 },
  ]);
  expect(findingRows(report)["unparsed-times:placed"]).toBe(3);
  expect(named(report.columns, "placed")).toMatchObject({ category: "text", missing: 1 });
  await expectFindingsOpenTheirRows(profiled);
  await expectCountsOpenTheirRows(profiled);
});

test("a delay goes in the window where it started or where it ended", async () => {
  const dataset = await bench.open(bench.csv(DELAYS));
  const overBy = async (windowBy: Setup["windowBy"]) => {
    const report = await dataset.run({ ...SETUP, grain: { window: "month", column: "placed" }, windowBy });
    await expectCountsOpenTheirRows({ dataset, report });
    expect(report.intervalTotals).toMatchObject([{ rows: 9, over: 1 }]);
    return report.intervals.map(({ segment, rows, over }) => [segment, rows, over]);
  };
  expect(await overBy("start")).toEqual([
    ["2024-01", 3, 1],
    ["2024-02", 2, 0],
    ["no time", 4, 0],
  ]);
  expect(await overBy("end")).toEqual([
    ["2024-01", 1, 0],
    ["2024-02", 6, 1],
    ["no time", 2, 0],
  ]);
});

test.each([11, 5003])("percentiles of %i different durations are interpolated", async (kinds) => {
  const { report } = await bench.profileQuery(
    `SELECT DATE '2024-01-01' AS a, a + to_seconds(i * i % ${kinds}) AS b, i % 2 AS side FROM range(202) t(i)`,
    { intervals: [["a", "b"]], grain: { partition: "side" } },
  );
  const all = Array.from({ length: 202 }, (_, i) => (i * i) % kinds);
  const expected = [all, ...[0, 1].map((side) => all.filter((_, i) => i % 2 === side))].map((seconds) =>
    Object.fromEntries(
      [50, 90, 95, 99].map((p) => [`p${p}Seconds`, expect.closeTo(quantile(seconds, p / 100) ?? NaN, 6)]),
    ),
  );
  expect([...report.intervalTotals, ...report.intervals]).toMatchObject(expected);
});

test("valid from to valid to is a validity period, and a role in no interval is named", async () => {
  const { report } = await bench.profile(
    bench.csv(`since,until\n${"2024-01-01,\n".repeat(150)}2024-01-02,2024-01-01\n`),
    { roles: { validFrom: "since", validTo: "until", created: "since" } },
  );
  const counts = report.intervals.flatMap((interval) => intervalCounts(interval, report.setup));
  expect(Object.fromEntries(counts.map(({ label, rows }) => [label, rows]))).toMatchObject({
    Open: 150,
    "Ends first": 1,
  });
  expect(report.coverage.limits.map(({ subject }) => subject)).toContain("The role created");
});

test("formats are ranked on the previewed values, reading nothing", async () => {
  const dataset = await bench.open(bench.csv("t,n\n01/02/2024,1\n13/02/2024,2\nsoon,3\n,4\n"));
  await dataset.preview(undefined);
  const reads = await bench.readsDuring(async () => {
    const { values, offered, custom } = await dataset.timeFormats({ column: "t", custom: "%d/02/%Y" });
    expect({ values, custom: custom?.reads }).toEqual({ values: 3, custom: 2 });
    expect(offered.slice(0, 2)).toMatchObject([
      { format: "%d/%m/%Y", reads: 2, example: { text: "01/02/2024", time: "2024-02-01T00:00:00" } },
      { format: "%m/%d/%Y", reads: 1 },
    ]);
    expect((await dataset.timeFormats({ column: "t", custom: "%Y%Q" })).custom?.problem).toMatch(
      "not a time format",
    );
  });
  expect(reads).toEqual([]);
});
