import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { assay, expectRefusal } from "./assay.ts";

const folder = mkdtempSync(join(tmpdir(), "assay-clean-"));
afterAll(() => rmSync(folder, { recursive: true }));
const text = (name: string) => readFileSync(join(folder, name), "utf8");
writeFileSync(join(folder, "in.csv"), "id;city\r\n1;Lund \r\n2;Ystad\r\n");
writeFileSync(join(folder, "gone.yml"), "clean:\n  - { type: trim, columns: [town] }\n");

test("a drafted recipe cleans a file, or standard input, and the log says where", () => {
  expect(assay(folder, ["suggest", "in.csv", "--clean", "--out", "recipe.yml"]).status).toBe(0);
  const { status, stderr } = assay(folder, [
    "clean",
    "in.csv",
    "--setup",
    "recipe.yml",
    "--out",
    "out.csv",
    "--log",
    "log.csv",
  ]);
  expect([status, text("out.csv")]).toEqual([0, "id;city\r\n1;Lund\r\n2;Ystad\r\n"]);
  expect(stderr).toContain("1. Trim spaces in city: 1 cell changed");
  expect(text("log.csv")).toBe(
    "row,file,place,column,old,new,step,outcome,copy_row\n1,in.csv,2,city,Lund ,Lund,1,changed,1\n",
  );
  assay(folder, ["clean", "-", "--setup", "recipe.yml", "--out", "piped.csv"], { input: text("in.csv") });
  expect(text("piped.csv")).toBe(text("out.csv"));
});

test("a column that is gone, and a log over the setup, are refused", () => {
  const clean = (...more: string[]) =>
    assay(folder, ["clean", "in.csv", "--setup", "gone.yml", "--out", "no.csv", ...more]);
  expectRefusal(clean(), /Step 1 of the recipe \(trim\): There is no column named "town"/);
  expectRefusal(clean("--log", "gone.yml", "--force"), /never changes a source/);
  expect(readdirSync(folder)).not.toContain("no.csv");
});

test("a rename is told as done, and a blocked publication says whose rows failed", () => {
  const recipe =
    "clean: [{ type: rename, column: city, to: town }]\ncolumns: { town: { allowed: [Lund] } }\n";
  writeFileSync(join(folder, "town.yml"), recipe);
  const run = (...more: string[]) => assay(folder, [...more, "in.csv", "--setup", "town.yml"]);
  expect(run("clean", "--out", "town.csv").stderr).toContain("Rename city to town: done");
  expect(run("publish", "--to", "live.csv")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("The checks judged the cleaned copy"),
  });
});
