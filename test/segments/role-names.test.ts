import { expect, test } from "vitest";
import type { Setup } from "../../src-shared/schema/setup.ts";
import { intervalTitle } from "../../src-shared/segments/intervals.ts";
import { columnEnd, withRoles } from "../../src-shared/segments/time-setup.ts";
import { Workbench } from "../engine/workbench.ts";
import { expectCountsOpenTheirRows } from "./opened-counts.ts";

const bench = new Workbench();
const COLUMNS = ["created", "opened", "done"];
const ROWS = `${COLUMNS.join()}\n2024-01-01 08:00:00,2024-01-01 09:00:00,2024-01-01 12:00:00\n`;

test("a role and a column of the same name are two ends", async () => {
  const intervals: Setup["intervals"] = [
    ["created", "done"],
    [columnEnd("created"), "done"],
  ];
  const profiled = await bench.profile(bench.csv(ROWS), { roles: { created: "opened" }, intervals });
  expect(profiled.report.intervalTotals.map((each) => [intervalTitle(each), each.maxSeconds])).toEqual([
    ["created → done", 3 * 3600],
    ["column created → done", 4 * 3600],
  ]);
  await expectCountsOpenTheirRows(profiled);
});

test("giving a role to another column leaves an interval on its own", () => {
  const { intervals } = withRoles({ intervals: [["created", "done"]] }, { created: "opened" }, COLUMNS);
  expect(intervals).toEqual([["column:created", "done"]]);
});
