import { expect, test } from "vitest";
import type { Filter } from "../../src-shared/schema/sample.ts";
import type { Setup } from "../../src-shared/schema/setup.ts";
import { lastingAtLeast } from "../../src-shared/segments/intervals.ts";
import { rowsOf, Workbench } from "../engine/workbench.ts";
import { countOpened, rowsByLabel } from "./opened-counts.ts";

const bench = new Workbench();
/** Row n is n - 1 hours after the start of 2024-03-30 in UTC. Berlin's clock skips an hour on the 31st. */
const HOURS = `SELECT t AS zoned, t::TIMESTAMP AS plain, strftime(t::TIMESTAMP, '%d/%m/%Y %H:%M') AS written,
    CASE WHEN i = 71 THEN 'soon' ELSE t::TIMESTAMP::VARCHAR END AS stray
  FROM (SELECT i, TIMESTAMPTZ '2024-03-30 00:00Z' + to_hours(i) AS t FROM range(72) t(i))`;
const BERLIN = { timeZone: "Europe/Berlin", textAsTime: { written: "%d/%m/%Y %H:%M" } } satisfies Setup;

test("a filter or a range on times keeps the rows that the setup's clock and formats give", async () => {
  const dataset = await bench.open(await bench.write(HOURS));
  const cases: [Filter, Setup, first: number, last: number][] = [
    [{ column: "zoned", is: "2024-03-31" }, {}, 25, 48],
    [{ column: "zoned", is: "2024-03-31" }, BERLIN, 24, 46],
    [{ column: "zoned", min: "2024-03-31 00:00Z", max: "2024-03-31 12:00" }, BERLIN, 25, 35],
    [{ column: "plain", min: "2024-03-31", max: "2024-03-31" }, BERLIN, 25, 48],
    [{ column: "plain", max: "2024-03-30T05:00:00Z" }, BERLIN, 1, 7],
    [{ column: "written", min: "2024-03-31", max: "2024-04-01 02:00" }, BERLIN, 25, 51],
    [{ column: "written", is: "2024-04-01" }, BERLIN, 49, 72],
    [{ column: "written", is: "30/03/2024 04:00" }, BERLIN, 5, 5],
    [{ column: "stray", min: "2024-03-31", max: "2024-03-31" }, {}, 25, 48],
  ];
  for (const [filter, times, first, last] of cases) {
    const setup = { ...times, filters: [filter] };
    const kept = await rowsOf(
      { dataset, report: await dataset.run(setup) },
      { type: "all" },
      { allowRead: true },
    );
    const expected = [first, last, last - first + 1];
    expect([kept[0]?.number, kept.at(-1)?.number, kept.length], JSON.stringify(filter)).toEqual(expected);
    expect((await dataset.linkage(setup)).rows).toBe(kept.length);
    if (filter.is !== undefined) continue;
    const { column, min, max } = filter;
    const { results } = await dataset.check({ ...times, columns: { [column]: { min, max } } });
    expect(results[0]?.failedRows, JSON.stringify(filter)).toBe(72 - kept.length);
  }
  const { problems } = await dataset.plan({ ...BERLIN, filters: [{ column: "written", min: "31/03/2024" }] });
  expect(problems).toEqual([{ field: "filters.0", message: expect.stringContaining("needs a time") }]);
});

test("a filtered day is one whole window, and the days around it are out of scope", async () => {
  const { report } = await bench.profileQuery(HOURS, {
    ...BERLIN,
    filters: [{ column: "zoned", is: "2024-03-31" }],
    grain: { window: "day", column: "zoned" },
    expected: { windows: "all", from: "2024-03-30", before: "2024-04-02" },
  });
  expect(rowsByLabel({ report })).toEqual([["2024-03-31", 23]]);
  expect(report.gaps).toMatchObject({ empty: 0, outOfScope: 2 });
});

test("a percentile opens the rows that last as long or longer", async () => {
  const profiled = await bench.profileQuery(
    "SELECT TIMESTAMP '2024-01-01' AS a, a + to_milliseconds(i * 100) AS b FROM range(101) t(i)",
    { intervals: [["a", "b"]] },
  );
  const { intervalTotals, setup } = profiled.report;
  const opened = intervalTotals.flatMap((each) =>
    [each.p50Seconds, each.p99Seconds, each.maxSeconds].map((seconds) =>
      lastingAtLeast(each, setup, seconds ?? 0),
    ),
  );
  expect(await Promise.all(opened.map((selection) => countOpened(profiled, selection)))).toEqual([51, 2, 1]);
});
