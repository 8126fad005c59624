import fc from "fast-check";
import { expect, test } from "vitest";
import { parseBound } from "../../src-shared/checks/bounds.ts";
import { reasonsToConfirm, settingChanges } from "../../src-shared/checks/changes.ts";
import { healthOf } from "../../src-shared/checks/health.ts";
import { allChecks, withIntent, withSuggestion } from "../../src-shared/checks/intent.ts";
import { tolerates } from "../../src-shared/checks/strictness.ts";
import { formatValueList, parseValueList } from "../../src-shared/checks/value-list.ts";
import type { StoredResult } from "../../src-shared/schema/check-results.ts";
import type { Check } from "../../src-shared/schema/checks.ts";

test.each([
  ["", "unknown"],
  ["error:skipped warn:skipped", "unknown"],
  ["error:failed error:errored", "failing"],
  ["error:skipped error:passed warn:failed", "erroring"],
  ["error:errored", "erroring"],
  ["error:passed warn:errored", "warn"],
  ["warn:failed", "warn"],
  ["error:passed warn:passed", "healthy"],
])("the health of [%s] is %s", (states, health) => {
  const results = Array.from(states.matchAll(/(\w+):(\w+)/g), ([, severity, state]) => ({
    severity,
    state,
    config: {},
  }));
  expect(healthOf(results as StoredResult[], 5)).toBe(health);
});

test("a list of values survives being written and read", () => {
  expect(parseValueList(' paid,refund , "a, b","say ""hi""",,""')).toEqual([
    "paid",
    "refund",
    "a, b",
    'say "hi"',
    "",
  ]);
  const values = fc.uniqueArray(fc.string({ unit: fc.constantFrom("a", ",", '"', " ", "\n") }));
  fc.assert(
    fc.property(values, (list) => void expect(parseValueList(formatValueList(list))).toEqual(list)),
    { seed: 6 },
  );
  expect([" 5 ", "007", "2024-01-31", "9007199254740993", ""].map(parseBound)).toEqual([
    5,
    "007",
    "2024-01-31",
    "9007199254740993",
    undefined,
  ]);
});

test("a share is tolerated exactly", () => {
  const check: Check = { name: "a", type: "not_null", column: "a", tolerance: "0.29%" };
  expect([29, 30].map((failed) => tolerates(check, failed, 10_000))).toEqual([true, false]);
});

const RANGE = {
  name: "price",
  type: "range",
  column: "price",
  min: 0,
  max: 900,
  tolerance: 2,
} satisfies Check;

test.each<[Partial<typeof RANGE> & { where?: string }, boolean]>([
  [{ max: 1000 }, true],
  [{ max: 90 }, false],
  [{ min: -1 }, true],
  [{ min: undefined }, true],
  [{ tolerance: 3 }, true],
  [{ tolerance: undefined }, false],
  [{ where: "id > 5" }, true],
  [{ column: "cost" }, true],
  [{ name: "cost" }, false],
])("editing a failing check with %j needs confirming: %s", (edit, asks) => {
  expect(reasonsToConfirm(RANGE, { ...RANGE, ...edit }, true)).toHaveLength(Number(asks));
  expect(reasonsToConfirm(RANGE, { ...RANGE, ...edit }, false)).toEqual([]);
});

test("a lower severity always needs confirming, and a stored check is marked where it differs", () => {
  expect(reasonsToConfirm(RANGE, { ...RANGE, severity: "warn" }, false)).toHaveLength(1);
  expect(reasonsToConfirm(RANGE, undefined, true)).toHaveLength(1);
  expect(
    settingChanges(RANGE, { ...RANGE, max: 5, severity: "error" }).filter(({ changed }) => changed),
  ).toEqual([{ key: "max", before: "900", after: "5", changed: true }]);
});

test("intent and drafts join a setup without replacing what it says", () => {
  const setup = withIntent({ checks: [{ ...RANGE, name: "a.required" }] }, "a", { required: true });
  expect(allChecks(setup).map(({ name }) => name)).toEqual(["a.required_2", "a.required"]);
  expect(withIntent(setup, "a", { required: false }).columns).toBeUndefined();
  const draft = {
    key: ["id"],
    columns: { a: { max: 1 } },
    checks: [{ ...RANGE, name: "a.required", max: 1 }, RANGE],
  };
  expect(withSuggestion(setup, draft)).toEqual({
    ...setup,
    key: ["id"],
    checks: [...(setup.checks ?? []), RANGE],
  });
});
