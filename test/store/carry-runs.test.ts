import { afterEach, expect, test, vi } from "vitest";
import { carryRuns, listRuns, recordRun } from "../../src-main/engine/store/history.ts";
import { Workbench } from "../engine/workbench.ts";

const bench = new Workbench();
afterEach(() => void vi.unstubAllEnvs());

test("a setup that gets a file keeps its runs and their queries, once each", async () => {
  vi.stubEnv("ASSAY_HOME", bench.folder);
  const dataset = await bench.open(bench.csv("name\nAda\n", "names.csv"));
  const unsaved = { setupPath: null, locations: dataset.paths };
  await recordRun(
    unsaved,
    await dataset.check({ checks: [{ name: "a", type: "not_null", column: "name" }] }),
  );
  const [run] = await listRuns(unsaved, 9);
  const setupPath = bench.csv("", "names.assay.yml");
  for (let saves = 0; saves < 2; saves++) await carryRuns(unsaved, setupPath);
  expect(await listRuns({ setupPath }, 9)).toEqual([{ ...run, setupPath, queriesCleared: false }]);
});
