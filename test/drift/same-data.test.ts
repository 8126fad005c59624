import { expect, test } from "vitest";
import { holdsDataOf } from "../../src-main/engine/dataset/same-data.ts";
import { loadReport } from "../../src-main/engine/store/report-file.ts";
import type { Setup } from "../../src-shared/schema/setup.ts";
import { Workbench } from "../engine/workbench.ts";

const bench = new Workbench();
const TABLE = "a,b\n1,x\n1,x\n2,y\n2,z\n3,y\n";

async function isSame(before: string, after: string, setup: Setup = {}): Promise<boolean> {
  const saved = await loadReport(JSON.stringify((await bench.profile(bench.csv(before), setup)).report));
  const dataset = await bench.open(bench.csv(after));
  return holdsDataOf(dataset, (await dataset.preview(undefined)).source, saved, {});
}

test("a copy under another name is the same data, also to a sample", async () => {
  expect(await isSame(TABLE, TABLE)).toBe(true);
  const long = `a\n${Array.from({ length: 500 }, (_, i) => i / 8).join("\n")}`;
  expect(await isSame(long, long, { sample: { rows: 50, seed: 3 } })).toBe(true);
});

test.each([
  ["a row more", `${TABLE}4,z\n`],
  ["another digit", TABLE.replace("3", "4")],
  ["two cells swapped, which ends a duplicate", "a,b\n1,x\n1,y\n2,x\n2,z\n3,y\n"],
])("a file with %s is not", async (_, changed) => {
  expect(await isSame(TABLE, changed)).toBe(false);
});
