import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { linkageSchema } from "../../src-shared/schema/linkage.ts";
import { assay, expectRefusal } from "../cli/assay.ts";
import { Workbench } from "../engine/workbench.ts";

const bench = new Workbench();

const PEOPLE = "surname,town\nLee,Ayr\nLee,Ayr\nlee,Ayr\nLeeds,Oban\n<marquee>,Oban\nRoe\n";

test("saved rules are counted on every row, and steps and warnings stay out of the JSON", () => {
  bench.csv(PEOPLE, "people.csv");
  bench.csv(
    "sample: { rows: 2 }\nlinkage:\n  blocks: [[surname, town], ['surname:lower:3']]\n",
    "people.assay.yml",
  );
  const options = "--setup people.assay.yml --steps 50% --expect-columns 2 --format json".split(" ");
  const { status, stdout, stderr } = assay(bench.folder, ["linkage", "people.csv", ...options]);
  expect(status).toBe(0);
  expect(linkageSchema.parse(JSON.parse(stdout)).blocks).toMatchObject([
    { columns: ["surname", "town"], pairs: 1, newPairs: 1, leftOut: 1 },
    { columns: ["surname:lower:3"], pairs: 6, newPairs: 5, totalPairs: 6, avoided: 9 / 15, leftOut: 0 },
  ]);
  expect(stderr).toContain("the first 3 of 6 rows");
  expect(stderr).toContain("people.csv, line 7: 1 field, not 2.");
});

test("a column that makes one block, or no pair, is not called suitable", () => {
  bench.csv("id,country,town\n1,UK,Ayr\n2,UK,Ayr\n3,UK,Oban\n", "flat.csv");
  const { stdout } = assay(bench.folder, ["linkage", "flat.csv"]);
  expect(stdout).toMatch(
    /id +0 .*no use: no value repeats.*\n +country +3 .*no use: it has one value.*\n +town +1 .*suitable/,
  );
});

test("the text has the summary tables and the rules, and a page keeps values as text", () => {
  bench.csv(PEOPLE, "people.csv");
  const { stdout } = assay(bench.folder, [
    "linkage",
    "people.csv",
    "--block",
    "town",
    "--expect-columns",
    "3",
  ]);
  expect(stdout).toMatch(/surname +1 +2 +suitable\n +town +not suitable: 16.7% missing/);
  expect(stdout).toMatch(/town +4 +4 +4 +73.3% +1\n/);
  expect(stdout).toContain("The table has 2 fields, not 3, in 5 rows.");

  expect(assay(bench.folder, ["linkage", "people.csv", "--out", "out.html"]).status).toBe(0);
  const page = readFileSync(join(bench.folder, "out.html"), "utf8");
  expect(page).toContain("Suitability for blocking");
  expect(page).toContain("marquee");
  expect(page).not.toContain("<marquee>");
});

test("bad settings are refused before the source is opened", () => {
  expectRefusal(assay(bench.folder, ["linkage", "absent.csv", "--quantiles", "0.5,2"]), "from 0 to 1");
  expectRefusal(assay(bench.folder, ["linkage", "absent.csv", "--steps", "0"]), "A step is 1 row or more");
});
