import { expect, test } from "vitest";
import { findingRows, named, Workbench } from "../engine/workbench.ts";

const bench = new Workbench();

async function profile(...cells: (string | number)[]) {
  return bench.profile(bench.csv(JSON.stringify(cells.map((kg, id) => ({ id, kg }))), "parcels.json"));
}

test("a stored 1.125 is not read as a thousand beside texts with a decimal comma", async () => {
  const { dataset, report } = await profile("1,5", "2,25", "3,75", 1.125);
  expect(named(report.columns, "kg").category).toBe("text");
  expect(findingRows(report)).toEqual({ "numbers-as-text:kg": 1 });
  const { results } = await dataset.check({
    checks: [{ name: "heavy", type: "range", column: "kg", min: 1000 }],
  });
  expect(results[0]?.state).toBe("errored");
});

test("stored whole numbers beside such texts are numbers", async () => {
  const { report } = await profile("1,5", "1.300,25", 4);
  expect(named(report.columns, "kg")).toMatchObject({ category: "number", min: 1.5, p50: 4, max: 1300.25 });
});
