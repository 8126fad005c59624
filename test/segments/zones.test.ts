import { afterEach, expect, test, vi } from "vitest";
import type { Setup } from "../../src-shared/schema/setup.ts";
import { Workbench } from "../engine/workbench.ts";
import { expectCountsOpenTheirRows, rowsByLabel } from "./opened-counts.ts";

const bench = new Workbench();
const BERLIN = { timeZone: "Europe/Berlin", expected: { windows: "all" } } satisfies Setup;
const hours = (from: string, count: number, each = 1) =>
  `SELECT TIMESTAMPTZ '${from}' + to_hours(i // ${each}) AS "at" FROM range(${count * each}) t(i)`;

afterEach(() => vi.unstubAllEnvs());

test.each(["UTC", "America/Los_Angeles", "Pacific/Chatham"])(
  "a machine in %s cuts the same windows",
  async (machine) => {
    vi.stubEnv("TZ", machine);
    expect(new Date(2024, 0).getTimezoneOffset() === 0).toBe(machine === "UTC");
    const dataset = await bench.open(await bench.write(hours("2023-12-31 00:00Z", 366 * 24)));
    const daily = await dataset.run({ ...BERLIN, grain: { window: "day", column: "at" } });
    expect(rowsByLabel({ report: daily }).filter(([, rows]) => rows !== 24)).toEqual([
      ["2023-12-31", 23],
      ["2024-03-31", 23],
      ["2024-10-27", 25],
      ["2024-12-31", 1],
    ]);
    expect(daily.gaps).toMatchObject({ expected: 367, empty: 0 });
    const inUtc = await dataset.run({ grain: { window: "month", column: "at" } });
    expect(rowsByLabel({ report: inUtc }).slice(0, 4)).toEqual([
      ["2023-12", 24],
      ["2024-01", 744],
      ["2024-02", 696],
      ["2024-03", 744],
    ]);
  },
);

test("the hour that a clock skips is no gap, and the one that it repeats is no change", async () => {
  const setup: Setup = { ...BERLIN, grain: { window: "hour", column: "at" } };
  const spring = await bench.profileQuery(hours("2024-03-31 00:00Z", 3, 100), setup);
  expect(spring.report.segments.map(({ label }) => label)).toEqual([
    "2024-03-31 01:00",
    "2024-03-31 03:00",
    "2024-03-31 04:00",
  ]);
  expect(spring.report.gaps).toMatchObject({ expected: 3, empty: 0 });
  const autumn = await bench.profileQuery(hours("2024-10-26 23:00Z", 4, 100), setup);
  expect(rowsByLabel(autumn)).toEqual([
    ["2024-10-27 01:00", 100],
    ["2024-10-27 02:00", 200],
    ["2024-10-27 03:00", 100],
  ]);
  expect(autumn.report.segments.map(({ largestChange }) => largestChange)).toEqual([null, null, null]);
  await expectCountsOpenTheirRows(autumn);
});

test("the zone reads times that have none, and an offset gives its own instant", async () => {
  const dataset = await bench.open(
    await bench.write(
      `SELECT TIMESTAMP '2024-03-31 01:30' AS a, TIMESTAMP_NS '2024-03-31 03:30' AS b, '31.03.2024 22:30 -02:00' AS c`,
    ),
  );
  const setup: Setup = {
    textAsTime: { c: "%d.%m.%Y %H:%M %z" },
    intervals: [
      ["a", "b"],
      ["a", "c"],
    ],
    grain: { window: "hour", column: "c" },
  };
  const inHours = async (timeZone?: string) =>
    (await dataset.run({ ...setup, timeZone })).intervals.map(({ segment, maxSeconds }) => [
      segment,
      (maxSeconds ?? 0) / 3600,
    ]);
  expect(await inHours()).toEqual([
    ["2024-04-01 00:00", 2],
    ["2024-04-01 00:00", 23],
  ]);
  expect(await inHours("Europe/Berlin")).toEqual([
    ["2024-04-01 02:00", 1],
    ["2024-04-01 02:00", 24],
  ]);
});

test.each(["DATE", "TIMESTAMP_S", "TIMESTAMP_MS", "TIMESTAMP_NS", "TIMESTAMPTZ"])(
  "%s is a time",
  async (type) => {
    const path = `${bench.folder}/t.duckdb`;
    await bench.sql.run(
      `ATTACH '${path}' AS t; CREATE TABLE t.t AS SELECT unnest(['1969-12-31', '1970-01-02', 'infinity'])::${type} AS "at"; DETACH t`,
    );
    const profiled = await bench.profile(path, {
      grain: { window: "week", column: "at" },
      timeZone: "Asia/Kolkata",
    });
    expect(rowsByLabel(profiled)).toEqual([
      ["week of 1969-12-29", 2],
      ["no time", 1],
    ]);
    await expectCountsOpenTheirRows(profiled);
  },
);
