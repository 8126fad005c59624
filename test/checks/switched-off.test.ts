import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { withCheckSwitched, withoutCheck } from "../../src-shared/checks/edit-checks.ts";
import { withImplied } from "../../src-shared/checks/implied.ts";
import { allChecks } from "../../src-shared/checks/intent.ts";
import { describeResult } from "../../src-shared/checks/wording.ts";
import { checksReportSchema, type StoredResult } from "../../src-shared/schema/check-results.ts";
import type { Setup } from "../../src-shared/schema/setup.ts";
import { assay } from "../cli/assay.ts";
import { folderWith } from "../store/folder-with.ts";

// The ids repeat, and one price is negative.
const DATA = "id,price\n1,5\n1,-6\n";
const SANE = "{ name: sane, type: range, column: price, min: 0";

function command(setup: string, name: string, ...args: string[]) {
  const folder = folderWith({ "a.csv": DATA, "a.assay.yml": setup });
  const env = { ASSAY_HOME: join(folder, "home") };
  return { folder, ...assay(folder, [name, "a.csv", "--setup", "a.assay.yml", ...args], { env }) };
}

test("checks that are switched off are listed last, and decide nothing", () => {
  const setup = `key: [id]\ndisabled: [key.unique]\nchecks: [${SANE}, enabled: false }]`;
  const text = command(setup, "check");
  expect(text.status).toBe(0);
  expect(text.stdout).toMatch(/Healthy · 1 passed · 2 switched off[^]*key\.complete[^]*key\.unique[^]*sane/);
  const shared = command(setup, "check", "--format", "json", "--no-values");
  expect(checksReportSchema.parse(JSON.parse(shared.stdout)).results).toMatchObject([
    { name: "key.unique", state: "skipped", failedRows: null, config: { enabled: false } },
    { name: "key.complete", state: "passed" },
    { name: "sane", state: "skipped", config: { enabled: false } },
  ]);
  expect(command(setup, "check", "--format", "junit").stdout).toContain(
    'failures="0" errors="0" skipped="2"',
  );
  const published = command(setup, "publish", "--to", "live.csv");
  expect(published.status).toBe(0);
  expect(published.stdout + published.stderr).toContain("Switched off: key.unique and sane.");
});

test("with every check switched off there is no all-clear", () => {
  const setup = `checks: [${SANE}, enabled: false }]`;
  const text = command(setup, "check");
  expect([text.status, text.stdout]).toEqual([2, expect.stringContaining("Unknown · 1 switched off")]);
  expect(command(setup, "check", "--format", "junit").stdout).toContain('errors="1"');
  const published = command(setup, "publish", "--to", "live.csv");
  expect([published.status, existsSync(join(published.folder, "live.csv"))]).toEqual([2, false]);
});

test.each(["text", "markdown", "html", "junit"])("failed checks come first in %s", (format) => {
  const setup = `checks: [{ name: first_declared, type: row_count, min: 1 }, ${SANE} }]`;
  const { stdout } = command(setup, "check", "--format", format);
  expect(stdout.indexOf("sane")).toBeGreaterThan(0);
  expect(stdout.indexOf("sane")).toBeLessThan(stdout.indexOf("declared"));
});

const SETUP: Setup = {
  key: ["id"],
  columns: { price: { required: true, allowed: [1], readAs: "decimal", min: 0, max: 9 } },
  checks: [{ name: "some", type: "row_count", min: 1 }],
};
const byName = (setup: Setup) => Object.fromEntries(allChecks(setup).map((check) => [check.name, check]));

test.each(allChecks(SETUP))("$name is switched and removed by itself", (check) => {
  const off = withCheckSwitched(SETUP, check, false);
  expect(byName(off)).toEqual({ ...byName(SETUP), [check.name]: { ...check, enabled: false } });
  expect(byName(withCheckSwitched(off, check, true))).toEqual(byName(SETUP));
  const removed = withoutCheck(off, check.name);
  expect(byName(removed)).toEqual({ ...byName(SETUP), [check.name]: undefined });
  expect(removed.disabled ?? []).toEqual([]);
});

test("the check that runs by default can be switched off", () => {
  const off = withCheckSwitched(SETUP, withImplied(allChecks(SETUP)).at(-1)!, false);
  expect(withImplied(allChecks(off)).filter(({ type }) => type === "well_formed")).toEqual([
    { name: "well_formed", type: "well_formed", enabled: false },
  ]);
});

test.each([
  ["failed", 4, "email has repeated values"],
  ["passed", 4, "email has repeated values, within the tolerance"],
  ["passed", 0, "email is unique"],
  ["errored", null, "asks that email is unique"],
])("a check that %s with %s rows says: %s", (state, failedRows, phrase) => {
  const config = { name: "a", type: "unique", column: "email" };
  expect(describeResult({ state, failedRows, config } as StoredResult)).toBe(phrase);
});
