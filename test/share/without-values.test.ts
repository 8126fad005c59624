import { join } from "node:path";
import { Dictionary, Int32, Table, Utf8, vectorFromArray } from "apache-arrow";
import { expect, test } from "vitest";
import {
  check,
  compare,
  linkage,
  loadReport,
  profile,
  type Options,
  type Result,
} from "../../src-main/library/index.ts";
import { EXPORT_FORMATS, type ExportFormatId } from "../../src-shared/export/export-formats.ts";
import { renderResult } from "../../src-shared/export/render-result.ts";
import { checksReportSchema } from "../../src-shared/schema/check-results.ts";
import { linkageSchema } from "../../src-shared/schema/linkage.ts";
import { typeWithoutValues } from "../../src-shared/without-values/only.ts";
import { withoutValues } from "../../src-shared/without-values/without-values.ts";
import { assay } from "../cli/assay.ts";
import { folderWith } from "../store/folder-with.ts";
import { SECRET_RULES, SECRET_SETUP, SECRETS, secretsIn, secretTable } from "./secrets.ts";

const FORMATS = Object.keys(EXPORT_FORMATS) as ExportFormatId[];

/** The full result must show secrets, or finding none in its copy would prove nothing. */
function expectKept<Kind extends Result>(result: Kind, shown: string[]): Kind {
  expect(secretsIn(renderResult(result, "json"))).toEqual(expect.arrayContaining(shown));
  const copy = withoutValues(result);
  for (const format of FORMATS) expect([format, secretsIn(renderResult(copy, format))]).toEqual([format, []]);
  expect(renderResult(copy, "html")).toContain("were left out");
  return copy;
}

const GRAINS: Options[] = [
  { grain: { partition: "region" } },
  { grain: "file" },
  { grain: { window: "day", column: "day" }, expected: { windows: "all" }, intervals: [["day", "at"]] },
];

test.each(GRAINS)("a report by $grain keeps its counts and no secret, and opens again", async (time) => {
  const report = await profile(secretTable(), { ...SECRET_RULES, ...SECRET_SETUP, ...time });
  const copy = expectKept(report, Object.keys(SECRETS));
  expect(await loadReport(renderResult(copy, "json"))).toEqual(copy);
  expect(copy.columns.find(({ name }) => name === "price")?.missing).toBe(21);
  expect(copy.findings.map(({ id, rows }) => [id, rows])).toEqual(
    report.findings.map(({ id, rows }) => [id, rows]),
  );
  expect(copy.segments.reduce((rows, { totalRows }) => rows + totalRows, 0)).toBe(204);
});

test("lists, nested records, dictionaries and enums give nothing away", async () => {
  expectKept(await profile([{ list: ["zebra"], home: { zip: 8_675_309n } }]), ["text", "wholeNumber"]);
  const word = vectorFromArray(["zebra"], new Dictionary(new Utf8(), new Int32()));
  expectKept(await profile(new Table({ word })), ["text"]);
  expect(typeWithoutValues("STRUCT(a ENUM('ze)bra', 'it''s'), b DATE)[]")).toBe("STRUCT(a ENUM, b DATE)[]");
});

test("a field that nobody has named is left out", async () => {
  const report = await profile([{ n: 1 }]);
  const grown = {
    ...report,
    later: "zebra",
    columns: report.columns.map((column) => ({ ...column, later: "zebra" })),
  };
  expectKept(grown, ["text"]);
});

test("a comparison keeps its verdict", async () => {
  const comparison = await compare(secretTable(), secretTable(true), SECRET_SETUP);
  expect(expectKept(comparison, ["text", "wholeNumber", "decimal", "time"]).hasDrift).toBe(true);
});

test("a report without values is no change from its own data", async () => {
  const table = secretTable();
  const baseline = await profile(table, { noValues: true });
  expect(await compare(baseline, table)).toMatchObject({ hasChanges: false, hasDrift: false });
});

test("check results keep their states", async () => {
  const copy = expectKept(await check(secretTable(), SECRET_RULES), [
    "text",
    "wholeNumber",
    "time",
    "filter",
  ]);
  expect(checksReportSchema.parse(copy).results.slice(-3)).toMatchObject([
    { state: "failed", failedRows: 180 },
    { state: "errored" },
    { type: "well_formed", state: "failed" },
  ]);
});

test("linkage keeps its pairs", async () => {
  const found = await linkage(secretTable(), { linkage: { blocks: [["team", "whole"]] } });
  const copy = expectKept(found, ["text", "wholeNumber", "time", "partition"]);
  expect(linkageSchema.parse(copy).blocks[0]?.pairs).toBe((204 * 203) / 2);
});

test("every command that has a result takes --no-values", () => {
  const [table, later] = [secretTable(), secretTable(true)];
  const folder = folderWith({ "rules.assay.yml": JSON.stringify(SECRET_RULES) });
  const rules = ["--setup", join(folder, "rules.assay.yml")];
  expect(assay(folder, ["profile", table, "--out", "full.assay.json"]).status).toBe(0);
  const commands: [number, ...string[]][] = [
    [0, "profile", table],
    [0, "export", "full.assay.json"],
    [1, "compare", "full.assay.json", later],
    [1, "check", table, ...rules],
    [1, "check", table, ...rules, "--format", "junit"],
    [0, "history", ...rules, "--format", "json"],
    [0, "linkage", table, "--block", "team", "--steps", "50%", "--expect-columns", "9"],
  ];
  for (const [status, ...args] of commands) {
    const { stdout, stderr, ...ended } = assay(folder, [...args, "--no-values"], {
      env: { ASSAY_HOME: folder },
    });
    expect([args[0], ended.status, secretsIn(stdout + stderr)]).toEqual([args[0], status, []]);
    expect(stdout).toContain("word");
  }
});
