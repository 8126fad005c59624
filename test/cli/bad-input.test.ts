import { expect, test } from "vitest";
import type { Report } from "../../src-shared/schema/report.ts";
import { folderWith } from "../store/folder-with.ts";
import { assay, expectRefusal, profile } from "./assay.ts";

function profileOf(csv: string): Report {
  return profile(folderWith({ "a.csv": csv }), "a.csv");
}

const ONES = `n\n${"1\n".repeat(25_000)}`;

test.each([
  ["gone.csv", {}],
  ["empty.csv", { "empty.csv": "" }],
  ["cut.parquet", { "cut.parquet": `PAR1${"\0".repeat(64)}` }],
  ["binary.csv", { "binary.csv": Uint8Array.from({ length: 4096 }, (_, at) => (at * at) % 251) }],
])("%s gets one message that names it", (name, files) => {
  expectRefusal(assay(folderWith(files), ["profile", name]), name);
});

test("a header with no rows is not a clean verdict", () => {
  expect(profileOf("a,b\n").verdict).toMatchObject({ text: "No rows to check", cleanColumns: 0 });
});

test("leading zeros are kept", () => {
  expect(profileOf("zip\n00501\n60614\n").columns[0]).toMatchObject({ category: "text", min: "00501" });
});

test("a late decimal is not rounded", () => {
  expect(profileOf(`${ONES}2.6\n`).columns[0]?.max).toBe(2.6);
});

test("a late word is kept, and its finding opens that row", () => {
  const folder = folderWith({ "a.csv": `${ONES}unknown\n` });
  expect(profile(folder, "a.csv").run.totalRows).toBe(25_001);
  expect(assay(folder, ["rows", "a.csv", "--finding", "numbers-as-text"]).stdout).toBe("n\nunknown\n");
});

test("twenty-digit numbers stay apart", () => {
  const { columns, findings } = profileOf("n\n70000000000000000001\n70000000000000000002\n");
  expect(columns[0]?.distinct).toBe(2);
  expect(findings.map(({ kind }) => kind)).not.toContain("duplicate-rows");
});

test("an infinity is counted, and left out of the mean", () => {
  const [column] = profileOf("n\n1\n3\ninf\n").columns;
  expect(column).toMatchObject({ infinite: 1, mean: 2 });
  expect(column?.sd).toBeCloseTo(Math.SQRT2, 10);
});

test("the ends of the 64-bit range are exact", () => {
  const [min, max] = [String(-(2n ** 63n)), String(2n ** 63n - 1n)];
  expect(profileOf(`n\n${min}\n${max}\n`).columns[0]).toMatchObject({ category: "number", min, max });
});

test("rows that are missing in the same place are duplicates", () => {
  const finding = profileOf("a,b\n,7\n,7\n5,8\n").findings.find(({ kind }) => kind === "duplicate-rows");
  expect(finding).toMatchObject({ rows: 2, evidence: { groups: 1, extraRows: 1 } });
});

test.each(["it's a.csv", "*.csv", "a[1].csv"])("odd names work, on the one file %s", (name) => {
  const rows = 'select,2nd try,a.b,"q""x"\n1,x,2,y\n1,x,2,y\n';
  const folder = folderWith({ [name]: `${rows}3,z,,w\n`, "a1.csv": "other\n1\n" });
  const { columns } = profile(folder, name);
  expect(columns.map(({ name, distinct }) => [name, distinct])).toEqual([
    ["select", 2],
    ["2nd try", 2],
    ["a.b", 1],
    ['q"x', 2],
  ]);
  expect(assay(folder, ["rows", name, "--finding", "duplicate-rows"]).stdout).toBe(rows);
});

test("markup, escape codes and formulas stay text", () => {
  const row = "<img onerror=x>,a|b,\u001b[31mred,=1+1,-5\n";
  const folder = folderWith({ "a.csv": `tag,pipe,code,sum,n\n${row}${row}` });
  const text = assay(folder, ["profile", "a.csv"]).stdout;
  expect(text).toContain("␛[31mred");
  expect(text).not.toContain("\u001b");
  const markdown = assay(folder, ["profile", "a.csv", "--format", "markdown"]).stdout;
  expect(markdown).toContain(String.raw`\<img onerror=x\>`);
  expect(markdown).toContain(String.raw`a\|b`);
  expect(markdown).not.toMatch(/(?<!\\)<img|a\|b/);
  const rows = assay(folder, ["rows", "a.csv", "--finding", "duplicate-rows"]);
  expect(rows.stdout).toContain(",'=1+1,-5\n");
  expect(rows.stderr).toContain("Guarded 2 cells");
});

test.each(["profile", "check", "compare a.csv"])("%s --no-values quotes no cell in a refusal", (command) => {
  const folder = folderWith({
    "a.csv": "id\n1\nSecret\n",
    "s.assay.yml": "key: [id]\nread: { types: { id: integer } }\n",
  });
  const run = assay(folder, [...command.split(" "), "a.csv", "--setup", "s.assay.yml", "--no-values"]);
  expectRefusal(run, "declared as integer");
  expect(run.stdout + run.stderr).not.toContain("Secret");
});
