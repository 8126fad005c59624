import { expect, test } from "vitest";
import { withEnding, withOtherEnding } from "../../src-renderer/ui/file-ending.ts";
import { fileStem } from "../../src-renderer/ui/file-stem.ts";
import { TELLING_EXTENSIONS } from "../../src-shared/export/row-format.ts";

test.each([
  ["out", "out.parquet"],
  ["sales.2024.q1 ", "sales.2024.q1.parquet"],
  ["v1.2/out.", "v1.2/out.parquet"],
  ["out.CSV", "out.CSV"],
  ["out.xlsx", "out.xlsx"],
  ["folder/", "folder/"],
  ["~", "~"],
  ["a/..", "a/.."],
])("rows that are exported to %j go to %j", (typed, path) => {
  expect(withEnding(typed, "a.b.parquet", TELLING_EXTENSIONS)).toBe(path);
});

test("a report gets the whole of its ending, once", () => {
  const ended = ["may.v2", "may.assay", "may.json"].map((name) => withEnding(name, "a.assay.json", ["json"]));
  expect(ended).toEqual(["may.v2.assay.json", "may.assay.json", "may.json"]);
});

test("another format replaces an extension, and no other dot", () => {
  const ended = ["a.q1.csv", "a.q1"].map((name) => withOtherEnding(name, "b.arrow", TELLING_EXTENSIONS));
  expect(ended).toEqual(["a.q1.arrow", "a.q1.arrow"]);
  expect(["a.2024.csv.gz", "a.2024"].map((name) => fileStem({ name }))).toEqual(["a.2024", "a.2024"]);
});
