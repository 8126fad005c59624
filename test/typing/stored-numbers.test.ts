import { writeFileSync } from "node:fs";
import { join } from "node:path";
import * as xlsx from "@e965/xlsx";
import { expect, test } from "vitest";
import { findingRows, named, Workbench } from "../engine/workbench.ts";

const bench = new Workbench();

async function profile(...cells: (string | number)[]) {
  const sheet = xlsx.utils.aoa_to_sheet([["id", "kg"], ...cells.map((kg, id) => [id, kg])]);
  const path = join(bench.folder, "parcels.xlsx");
  writeFileSync(path, xlsx.write(xlsx.utils.book_new(sheet, "Data"), { type: "buffer", bookType: "xlsx" }));
  return bench.profile(path);
}

test("a stored 1.125 is not read as a thousand beside texts with a decimal comma", async () => {
  const { dataset, report } = await profile("1,5", "2,25", "3,75", 1.125);
  expect(named(report.columns, "kg").category).toBe("text");
  expect(findingRows(report)).toEqual({ "numbers-as-text:kg": 3 });
  const { results } = await dataset.check({
    checks: [{ name: "heavy", type: "range", column: "kg", min: 1000 }],
  });
  expect(results[0]?.state).toBe("errored");
});

test("stored whole numbers beside such texts are numbers", async () => {
  const { report } = await profile("1,5", "1.300,25", 4);
  expect(named(report.columns, "kg")).toMatchObject({ category: "number", min: 1.5, p50: 4, max: 1300.25 });
});
