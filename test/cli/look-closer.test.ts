import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { check, profile, values, where } from "../../src-main/library/index.ts";
import { assay, expectRefusal } from "./assay.ts";

const folder = mkdtempSync(join(tmpdir(), "assay-values-"));
afterAll(() => rmSync(folder, { recursive: true }));

const records = Array.from({ length: 200 }, (_, i) => ({
  id: i,
  source: i % 10 === 0 ? "web" : i === 1 ? "Shop" : i === 2 ? "=1+1" : "shop",
  amount: i % 10 === 0 ? null : (i * 37) % 101,
}));
const lines = records.map(({ id, source, amount }) => `${id},${source},${amount ?? ""}\n`);
writeFileSync(join(folder, "t.csv"), `id,source,amount\n${lines.join("")}`);
const ON_WEB = "All of these have source = “web”, which is 10.0% of all rows.";
const run = (words: string) => assay(folder, words.split(" "));

describe("assay values", () => {
  it("prints values and groups, and says what it left out", () => {
    const { stdout } = run("values t.csv --column source --limit 2");
    expect(stdout).toMatch(/shop +178 +89\.0%\n\s*web +20 +10\.0%\n/);
    expect(stdout).toContain("2 more values");
    expect(stdout).toContain("shop · 2 spellings · 179 rows");
  });

  it("cuts a terminal's list short, but not JSON", () => {
    expect(run("values t.csv --column id").stdout).toContain("150 more values");
    const list = JSON.parse(run("values t.csv --column id --sort value --reverse --format json").stdout);
    expect(list.values).toEqual(records.toReversed().map(({ id }) => ({ value: id, count: 1 })));
  });

  it("guards formulas in CSV", () => {
    const { stderr } = run("values t.csv --column source --out v.csv");
    expect(readFileSync(join(folder, "v.csv"), "utf8")).toMatch(
      /^value,count,group,finding,suggestion\nshop,178,shop,,\nweb,20,,,\n'=1\+1,1,.*\nShop,1,shop,mixed-spellings:source,shop\n$/,
    );
    expect(stderr).toContain("Guarded 1 cell");
  });

  it("labels a sample's counts", () => {
    expect(run("values t.csv --column source --sample 50").stdout).toContain("Sampled rows");
  });

  it("refuses a column that is not there", () => {
    expectRefusal(run("values t.csv --column sauce"), "The columns are id, source and amount.");
  });
});

describe("assay where", () => {
  it("places a finding's rows", () => {
    expect(run("where t.csv --finding missing-values").stdout).toContain(ON_WEB);
    expectRefusal(run("where t.csv"), "Say which rows");
  });
});

describe("the library", () => {
  it("lists values", async () => {
    const list = await values(records, { column: "source", search: "we" });
    expect(list.values).toEqual([{ value: "web", count: 20 }]);
    await expect(values(records, { column: "source", limit: 0 })).rejects.toThrow(/^limit: /);
  });

  it("places the rows of a finding and of a check", async () => {
    const finding = (await profile(records)).findings.find(({ kind }) => kind === "missing-values");
    expect(await where(records, finding!)).toMatchObject([{ summary: ON_WEB, rows: 20 }]);
    const options = { columns: { amount: { required: true } } };
    const [result] = (await check(records, options)).results;
    expect(await where(records, result!, options)).toMatchObject([{ summary: ON_WEB }]);
  });
});
