import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ordersCsv } from "../../src-main/engine/examples/orders.ts";
import { largestChangesFirst } from "../../src-shared/segments/compare-segments.ts";
import { parseDuration } from "../../src-shared/segments/durations.ts";
import { rateMove, wilson } from "../../src-shared/segments/rates.ts";
import { naturalPairs } from "../../src-shared/segments/time-setup.ts";
import { assay, expectRefusal } from "../cli/assay.ts";
import { Workbench } from "../engine/workbench.ts";

const folder = process.env.ASSAY_REFERENCE_DATA ?? "";
const bench = new Workbench();

// The figures were computed with pandas and NumPy.
describe.runIf(folder)("public data with known answers", () => {
  test("nyc_weather.csv", async () => {
    const dataset = await bench.open(join(folder, "nyc_weather.csv"));
    expect((await dataset.run({ grain: { window: "day", column: "time_hour" } })).segments).toHaveLength(364);
    const { gaps } = await dataset.run({
      grain: { window: "hour", column: "time_hour" },
      expected: { windows: "all" },
    });
    expect(gaps).toMatchObject({ expected: 8730, empty: 16 });
    expect(gaps?.runs).toHaveLength(7);
  });

  test("game_revenue.csv", async () => {
    const { report } = await bench.profile(join(folder, "game_revenue.csv"), {
      roles: { event: "session_start", received: "time" },
      latencyOver: "30m",
    });
    expect(report.intervals).toMatchObject([
      { rows: 2000, negative: 0, zero: 0, over: 108, p50Seconds: 696, p95Seconds: 1830, maxSeconds: 2382 },
    ]);
  });
});

test("the made-up orders show their broken day, their gap and their late arrivals", async () => {
  const { report } = await bench.profile(bench.csv(ordersCsv()), {
    grain: { window: "day", column: "placed" },
    expected: { windows: "all" },
    roles: { event: "placed", received: "loaded_at" },
    latencyOver: "1h",
  });
  const first = report.segments[largestChangesFirst(report.segments)[0] ?? -1];
  expect(first).toMatchObject({ label: "2024-03-14", largestChange: { text: "payment missing 0% → 100%" } });
  expect(report.gaps?.runs).toEqual([{ kind: "empty", first: "2024-02-12", last: "2024-02-14", windows: 3 }]);
  expect(report.intervalTotals).toMatchObject([{ over: 240, negative: 14 }]);
});

test("the command says the same on machines in different zones", () => {
  const path = bench.csv(
    "at,done\n30/03/2024 23:30,2024-03-31 03:30\n02/04/2024 00:10,2024-04-02 00:20\nsoon,\n",
  );
  const flags =
    "--grain day:at --expect all --role event=at --role received=done --latency-over 1h --time-zone Europe/Berlin";
  const args = [
    "profile",
    path,
    ...flags.split(" "),
    "--time-format",
    "at=%d/%m/%Y %H:%M",
    "--format",
    "markdown",
  ];
  const [first = "", ...others] = ["UTC", "America/St_Johns", "Asia/Tokyo"].map(
    (TZ) => /## Segments[^]*?## Columns/.exec(assay(bench.folder, args, { env: { TZ } }).stdout)?.[0],
  );
  expect(others).toEqual([first, first]);
  expect(first).toMatch("Of 4 expected windows: 2 empty, in 1 gap.");
  expect(first).toMatch(/2024-03-30.*\| +3 h \|/);
  expectRefusal(assay(bench.folder, ["profile", path, "--grain", "daily"]), "day:placed");
});

test("Wilson intervals match Newcombe's worked examples", () => {
  const rounded = (count: number, rows: number) => wilson(count, rows).map((bound) => bound.toFixed(4));
  expect([rounded(81, 263), rounded(0, 20), rounded(1, 29)]).toEqual([
    ["0.2553", "0.3662"],
    ["0.0000", "0.1611"],
    ["0.0061", "0.1718"],
  ]);
});

test("a move counts from 1 point and 4 standard errors", () => {
  // Against 0 of 100, z is 3.88 for 14 of 100 and 4.03 for 15.
  expect([rateMove(0, 100, 14, 100), rateMove(0, 100, 15, 100)]).toEqual([0, 0.15]);
  expect([rateMove(0, 1e6, 9999, 1e6), rateMove(0, 1e6, 10_000, 1e6)]).toEqual([0, 0.01]);
});

test("durations and natural pairs", () => {
  expect(["90s", "1.5 h", "1h30m", "2d", "5min", "250ms"].map(parseDuration)).toEqual([
    90, 5400, 5400, 172_800, 300, 0.25,
  ]);
  expect(["", "60", "-1h", "1h later", "1 month"].map(parseDuration)).toEqual(Array(5).fill(null));
  expect(naturalPairs({ published: "c", event: "a", received: "b", validTo: "d" })).toEqual([
    ["event", "received"],
    ["received", "published"],
  ]);
});

test("the command writes the rows of a segment, and of an interval's count", () => {
  const path = bench.csv("at,done\n2024-01-01,2024-01-02\n2024-01-01,2024-01-03\n2024-01-02,2024-01-09\n");
  const rows = (flags: string) =>
    assay(bench.folder, ["rows", path, ...`--grain day:at --segment 2024-01-01 ${flags}`.split(" ")])
      .stdout.trim()
      .split(/\r?\n/)
      .slice(1);
  expect(rows("--format csv")).toEqual(["2024-01-01,2024-01-02", "2024-01-01,2024-01-03"]);
  expect(rows("--interval at,done --latency-over 1d --count over")).toEqual(["2024-01-01,2024-01-03"]);
});
