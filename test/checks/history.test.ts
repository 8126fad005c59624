import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { replay } from "../../src-main/engine/dataset/replay.ts";
import { findRun, latestRuns, listRuns, recordRun } from "../../src-main/engine/store/history.ts";
import { loadSetup, saveSetup } from "../../src-main/engine/store/setup-file.ts";
import type { CheckRun } from "../../src-shared/schema/check-results.ts";
import type { Setup } from "../../src-shared/schema/setup.ts";
import { Workbench } from "../engine/workbench.ts";

const bench = new Workbench();
const DAY = 86_400_000;
const SETUP: Setup = { checks: [{ name: "named", type: "pattern", column: "name", pattern: "^[A-Z]" }] };
const owner = { setupPath: "orders.assay.yml" };

beforeEach(() => void vi.stubEnv("ASSAY_HOME", bench.folder));
afterEach(() => {
  vi.unstubAllEnvs();
  vi.useRealTimers();
});

function storedFiles(): string[] {
  const root = join(bench.folder, "data", "history");
  return readdirSync(root).flatMap((folder) =>
    readdirSync(join(root, folder)).map((name) => join(root, folder, name)),
  );
}

const storedText = (): string =>
  storedFiles()
    .map((path) => readFileSync(path, "utf8"))
    .join();

test("runs are listed newest first with no row of the data, and a replay shows both counts", async () => {
  const dataset = await bench.open(bench.csv("name\nAda\nwombat\n", "names.csv"));
  await recordRun(owner, await dataset.check(SETUP));
  bench.csv("name\nAda\nBea\nCy\n", "names.csv");
  await recordRun(owner, await dataset.check(SETUP));
  await recordRun({ setupPath: null, locations: dataset.paths }, await dataset.check({}));

  const [passed, failed] = (await listRuns(owner, 10)) as [CheckRun, CheckRun];
  expect([passed, failed]).toMatchObject([
    { health: "healthy", rows: 3 },
    { health: "failing", rows: 2, audit: null },
  ]);
  expect(failed.source.fingerprint).not.toBe(passed.source.fingerprint);
  expect(await latestRuns()).toEqual([passed]);
  expect(storedText()).not.toContain("wombat");
  const { message } = await replay(dataset, SETUP, await findRun(owner, failed.id), "named");
  expect(message).toMatch(/^Then: 1 row\. Now: 0 rows\. Zero rows today does not clear that run/);
});

test.each([
  [undefined, 30],
  [2, 2],
])("with keepQueriesDays %s, queries go after %i days", async (keepQueriesDays, days) => {
  const dataset = await bench.open(bench.csv("name\nada\n"));
  const report = await dataset.check({ ...SETUP, history: { keepQueriesDays } });
  await recordRun(owner, report);
  vi.useFakeTimers({ toFake: ["Date"], now: Date.parse(report.startedAt) + days * DAY - 1 });
  expect(await listRuns(owner, 1)).toMatchObject([{ queriesCleared: false }]);
  vi.setSystemTime(Date.now() + 1);
  const [run] = (await listRuns(owner, 1)) as [CheckRun];
  expect(run).toMatchObject({ queriesCleared: true, results: [{ query: null, failedRows: 1 }] });
  expect(storedText()).not.toContain("SELECT");
  await expect(replay(dataset, SETUP, run, "named")).rejects.toThrow(/cleared\. Run the checks again/);
});

test("writers of the same instant lose nothing, and a damaged run hides no other", async () => {
  const report = await (await bench.open(bench.csv("name\nada\n"))).check(SETUP);
  await Promise.all(Array.from({ length: 20 }, () => recordRun(owner, report)));
  expect(await listRuns(owner, 100)).toHaveLength(20);
  writeFileSync(storedFiles().find((path) => !path.includes("queries")) ?? "", "{");
  expect(await listRuns(owner, 100)).toHaveLength(19);
});

test("tables are relative to the setup file, wherever it is saved", async () => {
  const path = bench.csv("tables:\n  customers: ref/customers.csv # nightly\n", "a.assay.yml");
  const setup = await loadSetup(path);
  expect(setup.tables).toEqual({ customers: join(bench.folder, "ref", "customers.csv") });
  mkdirSync(join(bench.folder, "setups"));
  const moved = join(bench.folder, "setups", "b.assay.yml");
  await saveSetup(setup, { path: moved, replace: false }, path);
  expect(readFileSync(moved, "utf8")).toBe("tables:\n  customers: ../ref/customers.csv # nightly\n");
});

test.each([
  [
    "{ name: a, type: row_count, column: x }",
    /line 2: unknown key "column" in checks\[0\]\. The nearest known key is "(?!column)/,
  ],
  ["{ name: a, type: notnull }", /line 2: checks\[0\]\.type must be one of "not_null"/],
  ["{ name: a, type: pattern, column: x }", /line 2: checks\[0\]\.pattern must be text/],
  ["{ name: a, type: unique, column: x, tolerance: few }", /line 2: checks\[0\]\.tolerance .*2%/],
  ["{ name: a, type: freshness, column: x, maxAge: 6 }", /line 2: checks\[0\]\.maxAge .*6h/],
  ["{ name: a, type: row_count }\n  - { name: a, type: row_count }", /line 3: .*another check has this name/],
])("the check %s is refused with its line", async (check, message) => {
  await expect(loadSetup(bench.csv(`checks:\n  - ${check}\n`, "a.assay.yml"))).rejects.toThrow(message);
});
