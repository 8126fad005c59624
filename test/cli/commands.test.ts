import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { folderWith } from "../store/folder-with.ts";
import { assay, expectRefusal, profile } from "./assay.ts";

const ORDERS = "id,region,city,amount\n1,West,Bonn,10\n2,west,bonn,\n3,East,Ulm,30\n4,East,Ulm,50\n";
const NUMBERS = `n,half\n${Array.from({ length: 1000 }, (_, n) => `${n},${n % 2}\n`).join("")}`;

function files(more: Record<string, string> = {}): string {
  return folderWith({ "orders.csv": ORDERS, "numbers.csv": NUMBERS, ...more });
}

test("--version, and an example in each help", () => {
  const folder = files();
  expect(assay(folder, ["--version"])).toEqual({ status: 0, stdout: `${manifest.version}\n`, stderr: "" });
  for (const name of ["profile", "rows", "plan"]) {
    expect(assay(folder, [name, "--help"]).stdout).toContain(`Examples:\n  assay ${name} `);
  }
});

test.each([
  ["profil orders.csv", "Did you mean profile?"],
  ["profile", "missing required argument"],
  ["profile orders.csv --format pdf", "Allowed choices"],
  ["profile orders.csv --sample 0", "1 or more"],
  ["profile orders.csv --sample 5 --seed x", "whole number"],
  ["profile orders.csv --seed 3", "--seed needs a sample"],
  ["profile orders.csv --memory-limit lots", "such as 512MiB"],
  ["profile orders.csv --type id=whole", "COLUMN=TYPE"],
  ["profile orders.csv --columns id,gone", "gone"],
  ["plan orders.csv --columns gone", "gone"],
  ["profile orders.csv --setup bad.yml", 'bad.yml, line 2: unknown key "smaple"'],
  ["profile gone.csv --out report.pdf", "No format goes by .pdf"],
  ["profile gone.csv --out nowhere/report.md", "no such folder"],
  ["rows orders.csv --finding missing-values --out orders.csv --force", "it is a source"],
  ["rows orders.csv", "--finding"],
])("assay %s is refused", (line, words) => {
  expectRefusal(assay(files({ "bad.yml": "version: 1\nsmaple: {}\n" }), line.split(" ")), words);
});

test("--fail-on sets the status by tier", () => {
  const folder = files();
  const status = (...args: string[]): number | null =>
    assay(folder, ["profile", "orders.csv", ...args]).status;
  expect([
    status(),
    status("--fail-on", "problem"),
    status("--columns", "region", "--fail-on", "note"),
  ]).toEqual([0, 1, 1]);
  expect(["problem", "note"].map((tier) => status("--columns", "id,amount", "--fail-on", tier))).toEqual([
    0, 1,
  ]);
});

test("--out takes its format from the name, and replaces only with --force", () => {
  const folder = files({ "report.md": "old" });
  const args = ["profile", "orders.csv", "--out", "report.md"];
  expectRefusal(assay(folder, args), "Add --force");
  expect(assay(folder, [...args, "--force"])).toEqual({ status: 0, stdout: "", stderr: "" });
  expect(readFileSync(join(folder, "report.md"), "utf8")).toMatch(/^# orders\.csv\n/);
  expect(readdirSync(folder).sort()).toEqual(["numbers.csv", "orders.csv", "report.md"]);
});

test("the text report shows ids, fits the width, and is coloured only when it may be", () => {
  const run = (env: NodeJS.ProcessEnv): string => assay(files(), ["profile", "orders.csv"], { env }).stdout;
  const text = run({ COLUMNS: "50" });
  expect(text).toContain("mixed-spellings:region");
  expect(text.split("\n").filter((line) => line.length > 50)).toEqual([]);
  expect(text + run({ FORCE_COLOR: "1", NO_COLOR: "1" })).not.toContain("\u001b");
  expect(run({ FORCE_COLOR: "1" })).toContain("\u001b[31m");
});

test("every row is read unless a sample is asked for, and a sample is labelled", () => {
  const folder = files();
  expect(profile(folder, "numbers.csv").setup).toEqual({});
  expect(profile(folder, "numbers.csv", "--sample", "100").run).toMatchObject({
    precision: "sampled",
    totalRows: 1000,
    evaluatedRows: 100,
  });
  expect(profile(folder, "numbers.csv", "--sample", "10", "--sample-method", "first").columns[0]?.max).toBe(
    9,
  );
  expect(profile(folder, "numbers.csv", "--sample", "10", "--sample-column", "half").columns[1]?.mean).toBe(
    0.5,
  );
  const { stdout } = assay(folder, [
    "profile",
    "numbers.csv",
    "--sample",
    "100",
    "--seed",
    "7",
    "--format",
    "markdown",
  ]);
  for (const words of ["sample of 100 of 1,000 rows", "## Numbers in the sample", "random, seed 7"]) {
    expect(stdout).toContain(words);
  }
});

test("the setup file filters rows, and flags win over it", () => {
  const folder = files({
    "s.yml":
      "read: { missing: [0], types: { half: text } }\nsample: { rows: 5 }\nfilters: [{ column: n, max: 10 }]\n",
  });
  const { run, columns } = profile(
    folder,
    "numbers.csv",
    "--setup",
    "s.yml",
    "--sample-method",
    "all",
    "--missing",
    "x",
  );
  expect(run).toMatchObject({ precision: "exact", evaluatedRows: 11 });
  expect(columns).toMatchObject([{ mean: 5 }, { category: "text", missing: 0 }]);
});

test("read flags, on standard input", () => {
  const flags =
    "--delimiter tab --skip-lines 1 --decimal , --missing -999 --type day=date:%d/%m/%Y --format json";
  const input = "a\tb\nday\tprice\n01/02/2024\t1,500\n03/04/2024\t-999\n";
  const { stdout } = assay(files(), ["profile", "-", ...flags.split(" ")], { input });
  expect(JSON.parse(stdout)).toMatchObject({ columns: [{ min: "2024-02-01" }, { max: 1.5, missing: 1 }] });
});

test("rows takes an id or a lone kind, and otherwise lists the ids", () => {
  const rows = (id: string): ReturnType<typeof assay> =>
    assay(files(), ["rows", "orders.csv", "--finding", id]);
  expect(rows("missing-values")).toEqual({
    status: 0,
    stdout: "id,region,city,amount\n2,west,bonn,\n",
    stderr: "",
  });
  expect(rows("mixed-spellings:city").stdout.trim().split("\n")).toHaveLength(3);
  for (const id of ["mixed-spellings", "nothing"]) {
    const { status, stderr } = rows(id);
    expect(status).toBe(2);
    expect(stderr.split("\n")).toEqual(
      expect.arrayContaining(["  mixed-spellings:region", "  mixed-spellings:city"]),
    );
  }
});

test.each(["csv", "jsonl", "parquet", "arrow"])("rows written as %s read back", (extension) => {
  const folder = files();
  const out = `rows.${extension}`;
  const { stderr } = assay(folder, ["rows", "orders.csv", "--finding", "mixed-spellings:city", "--out", out]);
  expect(stderr).toBe(`Wrote 2 rows to ${out}.\n`);
  expect(profile(folder, out).columns).toMatchObject([
    { mean: 1.5 },
    { distinct: 2 },
    { min: "Bonn" },
    { missing: 1 },
  ]);
  if (extension === "parquet")
    expect(profile(folder, out, "--metadata-only").run).toMatchObject({
      precision: "metadata",
      totalRows: 2,
    });
});

test("plan says what a run would read", () => {
  const folder = files();
  const plan: unknown = JSON.parse(assay(folder, ["plan", "orders.csv", "--format", "json"]).stdout);
  expect(plan).toMatchObject({ format: "assay-plan", version: 1, action: "every-row" });
  expect(assay(folder, ["plan", "orders.csv"]).stdout).toContain(`1 file, ${ORDERS.length} B.`);
});
