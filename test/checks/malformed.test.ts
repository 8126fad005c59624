import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { publish } from "../../src-main/engine/dataset/publish.ts";
import { suggest } from "../../src-main/engine/dataset/suggest.ts";
import type { CheckResult } from "../../src-shared/schema/check-results.ts";
import { Workbench } from "../engine/workbench.ts";
import { numbersOf, openedRows, runChecks, type Unnamed } from "./checking.ts";

const bench = new Workbench();
const SOME_ROWS: Unnamed = { type: "row_count", min: 1 };
const RAGGED = "name,n\na,1\nb,2,extra\nc,3\nd\ne,5\nf,6\n";

test.each([
  ["a.csv", RAGGED, [2, 4]],
  ["a.jsonl", '{"n":1}\n{"n":2}\n{"n":\n{"n":4}\n', [3]],
])(
  "malformed rows of %s fail a setup that does not name them, and block a publish",
  async (name, text, rows) => {
    const dataset = await bench.open(bench.csv(text, name));
    const report = await runChecks(dataset, [SOME_ROWS]);
    const implied = report.results[1] as CheckResult;
    expect([report.health, implied.name, implied.failedRows]).toEqual([
      "failing",
      "well_formed",
      rows.length,
    ]);
    expect(numbersOf(await openedRows(dataset, report, implied))).toEqual(rows);
    const path = join(bench.folder, `live-${name}`);
    const { outcome } = await publish(dataset, report.setup, { path, replace: true });
    expect([outcome, existsSync(path)]).toEqual(["blocked", false]);
  },
);

test("a declared check takes the default's place, and a draft declares one", async () => {
  const dataset = await bench.open(bench.csv(RAGGED));
  const healthWith = async (settings: object): Promise<string> =>
    (await runChecks(dataset, [SOME_ROWS, { type: "well_formed", ...settings }])).health;
  expect(await healthWith({ tolerance: 1 })).toBe("failing");
  expect(await healthWith({ tolerance: 2 })).toBe("healthy");
  expect(await healthWith({ severity: "warn" })).toBe("warn");
  expect(await healthWith({ where: "n > 1" })).toBe("erroring");
  expect((await dataset.check((await suggest(dataset, {})).setup)).health).toBe("healthy");
  const sound = await bench.open(await bench.write("SELECT 1 AS n"));
  expect((await runChecks(sound, [{ type: "well_formed" }])).results).toMatchObject([{ failedRows: 0 }]);
});
