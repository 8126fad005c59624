import { expect, test } from "vitest";
import type { Check } from "../../src-shared/schema/checks.ts";
import type { Setup } from "../../src-shared/schema/setup.ts";
import { checksUsing } from "../../src-renderer/parts/rules/checks-using.ts";
import { withOutsideChanges } from "../../src-renderer/state/merge-setups.ts";
import { checkEntries, type ShownRun } from "../../src-renderer/state/shown-runs.ts";
import { isUnsaved } from "../../src-renderer/state/staged-setup.ts";
import { changed, CHECKS, FILTERS, opened, STARTING, within, workspaceAfter } from "./window.ts";

const path = "/data/orders.assay.yml";
const rows = (name: string, min: number): Check => ({ name, type: "row_count", min });
const BASE: Setup = { checks: [rows("a", 1), rows("b", 2)] };

test("a save joins the changes made on disk, check by check", () => {
  const mine = { checks: [rows("b", 3), rows("mine", 4)] };
  const onDisk = { ...FILTERS, checks: [rows("a", 1), rows("b", 2), rows("theirs", 5)] };
  expect(withOutsideChanges(BASE, mine, onDisk)).toEqual({
    ...FILTERS,
    checks: [rows("b", 3), rows("theirs", 5), rows("mine", 4)],
  });
});

test.each<[Setup, string]>([
  [{ checks: [rows("a", 1), rows("b", 3)] }, "checks › b › min"],
  [{}, "checks › b."],
])("a save refuses when %j and the file both changed a check", (mine, named) => {
  expect(() => withOutsideChanges(BASE, mine, { checks: [rows("a", 1), rows("b", 9)] })).toThrow(named);
});

test("the window takes in what a save joined, so the next save keeps it", () => {
  const edited = changed(opened(), CHECKS);
  const written = { ...edited.setup, ...FILTERS };
  const saved = within(edited, { type: "setup-saved", setup: edited.setup, written, path });
  expect([saved.setup, isUnsaved(saved)]).toEqual([written, false]);
});

test("Open Setup asks only over unsaved work", () => {
  const offer = { type: "setup-offered", setup: FILTERS, path } as const;
  expect(within(opened(), offer).setup).toEqual(FILTERS);
  const asked = within(changed(opened(), CHECKS), offer);
  expect([asked.dialog, asked.setup]).toEqual(["replace-setup", { ...STARTING, ...CHECKS }]);
  const taken = within(asked, { type: "offered-setup-taken" });
  expect([taken.dialog, taken.setup, taken.stored.path]).toEqual([undefined, FILTERS, path]);
});

test("a renamed check keeps its runs, and a copy takes none", () => {
  const runOf = (config: Check): ShownRun => ({ results: [{ name: config.name, config }] }) as ShownRun;
  const runs = [rows("second", 2), rows("first", 2), rows("first", 1)].map(runOf);
  const counts = (...checks: Check[]): number[] =>
    checkEntries({ checks }, runs).map(({ outcomes }) => outcomes.length);
  expect(counts(rows("third", 2), rows("other", 7))).toEqual([3, 0]);
  expect(counts(rows("second", 2), rows("first", 2), rows("copy", 2))).toEqual([1, 2, 0]);
});

test("a table is in use while a relationship or some SQL names it", () => {
  const checks: Check[] = [
    { name: "known", type: "relationships", column: "shop", to: "shops", toColumn: "id" },
    { name: "joined", type: "custom_sql", query: "SELECT * FROM data JOIN Shops USING (id)" },
    { name: "apart", type: "custom_sql", query: "SELECT * FROM old_shops" },
  ];
  expect(checksUsing("shops", checks)).toEqual(["known", "joined"]);
});

test("leaving values out of exports outlives the dataset", () => {
  const chosen = workspaceAfter(opened(), { type: "export-values-chosen", leavesOut: true });
  expect(opened("other.csv", chosen).exportsWithoutValues).toBe(true);
});

test("the checks that failed in the last run come first, and keep their place while they are edited", () => {
  const checks = [rows("fine", 1), rows("broken", 2), rows("failed", 3)];
  const states = ["passed", "errored", "failed"];
  const results = checks.map((config, at) => ({
    name: config.name,
    config,
    severity: "error",
    state: states[at],
  }));
  const edited = checks.with(2, { ...rows("failed", 9), enabled: false });
  const entries = checkEntries({ checks: edited }, [{ results } as ShownRun]);
  expect(entries.map(({ check }) => check.name)).toEqual(["failed", "broken", "fine"]);
});
