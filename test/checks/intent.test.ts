import { expect, test } from "vitest";
import { accept } from "../../src-shared/checks/accept.ts";
import { canBecomeCheck, checkFor } from "../../src-shared/checks/from-finding.ts";
import type { Check } from "../../src-shared/schema/checks.ts";
import type { Finding } from "../../src-shared/schema/finding.ts";
import type { Setup } from "../../src-shared/schema/setup.ts";
import { expectFindingsOpenTheirRows, findingRows, rowsOf, Workbench } from "../engine/workbench.ts";
import { numbersOf, openedRows, ORDERS } from "./checking.ts";

const bench = new Workbench();

const AMOUNTS =
  "id,line,status,amount\n1,1,paid,9\n1,1,Paid,10\n2,,,5001\n2,2,refund,lots\n3,1,paid,1.5\n3,1,paid,\n";
const INTENT: Setup = {
  key: ["id", "line"],
  columns: {
    status: { required: true, allowed: ["paid", "refund"] },
    amount: { readAs: "integer", min: 10, max: 5000 },
  },
};

test("each broken rule is a problem that opens its rows, and an error check with the same count", async () => {
  const profiled = await bench.profile(bench.csv(AMOUNTS), INTENT);
  expect(findingRows(profiled.report)).toMatchObject({
    "repeated-key": 4,
    "incomplete-key": 1,
    "required-missing:status": 1,
    "not-allowed:status": 1,
    "out-of-range:amount": 2,
    "unparsed-numbers:amount": 2,
  });
  await expectFindingsOpenTheirRows(profiled);
  const { results } = await profiled.dataset.check(INTENT);
  expect(results.map(({ name, severity, failedRows }) => [name, severity, failedRows])).toEqual([
    ["key.unique", "error", 4],
    ["key.complete", "error", 1],
    ["status.required", "error", 1],
    ["status.allowed", "error", 1],
    ["amount.number", "error", 2],
    ["amount.range", "error", 2],
  ]);
});

test("changing intent, and counting a check, read nothing", async () => {
  const sample = { rows: 100 };
  const { dataset, report } = await bench.profile(
    await bench.write("SELECT i, 7 AS same FROM range(5000) t(i)"),
    { sample },
  );
  const reads = await bench.readsDuring(async () => {
    const keyed = await dataset.run({ sample, key: ["same"], columns: { i: { max: -1 } } });
    expect(findingRows(keyed)).toMatchObject({ "repeated-key": 100, "out-of-range:i": 100 });
    const check: Check = { name: "odd", type: "range", column: "i", max: -1, where: "same = 7" };
    const counted = await dataset.countCheck(
      { setup: report.setup, fingerprint: report.source.fingerprint },
      check,
    );
    expect(counted).toMatchObject({ failedRows: 100, judgedRows: 100 });
  });
  expect(reads).toEqual([]);
});

test("faults of intent are named by field", async () => {
  const dataset = await bench.open(bench.csv(ORDERS));
  const { problems } = await dataset.plan({
    key: ["ID"],
    columns: { price: { required: true, min: 5, max: 1 }, placed: { min: "2024-13-45" }, line: { min: 1 } },
  });
  expect(problems.map(({ field }) => field)).toEqual(["key", "columns.price", "columns.placed"]);
  expect(problems[0]?.message).toContain('Did you mean "id"?');
});

test("an accepted finding stays listed, and leaves the verdict until its rate grows", async () => {
  const table = (blanks: number, rows: number): Promise<string> =>
    bench.write(
      `SELECT i, CASE WHEN i < ${blanks} THEN ' ' ELSE chr(97 + i::INT % 3) END AS name FROM range(${rows}) t(i)`,
    );
  const { report } = await bench.profile(await table(1, 30));
  expect(report.verdict.text).toBe("1 problem · 1 of 2 columns clean");
  const setup = accept({}, report, report.findings[0] as Finding, "Known upstream");

  const sameRate = (await bench.profile(await table(2, 60), setup)).report;
  expect(sameRate.findings).toMatchObject([
    { id: "blank-text:name", accepted: { reason: "Known upstream" } },
  ]);
  expect(sameRate.verdict.text).toBe("No problems · 1 accepted · 2 of 2 columns clean");
  const grown = (await bench.profile(await table(2, 59), setup)).report;
  expect(grown.findings).toMatchObject([{ outgrown: { reason: "Known upstream" } }]);
  expect(grown.verdict.problems).toBe(1);
});

test("a finding made into a check fails on the finding's own rows", async () => {
  const profiled = await bench.profileQuery(`
    SELECT i AS order_id, CASE i WHEN 3 THEN 'Oslo ' WHEN 4 THEN '' WHEN 5 THEN 'N/A' WHEN 6 THEN 'Ã©' ELSE 'Oslo' END AS city,
      CASE i WHEN 7 THEN 1e6 WHEN 8 THEN -5000 ELSE i % 10 + 0.5 END::DOUBLE AS price, 1 AS same, NULL::INT AS never,
      CASE WHEN i = 9 THEN 'odd' ELSE 'A-' || i % 20 END AS sku, nullif(i % 50, 0) AS holey,
      CASE WHEN i = 2 THEN 'nan' ELSE '1' END::DOUBLE * i AS ratio, CASE WHEN i = 1 THEN 'x' ELSE (i % 9)::VARCHAR END AS digits,
      CASE WHEN i = 11 THEN 10 ELSE i END AS ticket_id
    FROM (SELECT least(i, 398) AS i FROM range(400) t(i))`);
  const { dataset, report } = profiled;
  const findings = report.findings.filter(canBecomeCheck);
  expect(findings.map(({ kind }) => kind)).toEqual(
    expect.arrayContaining([
      "duplicate-rows",
      "always-missing",
      "non-finite",
      "empty-text",
      "mixed-spellings",
      "garbled-text",
      "missing-values",
      "placeholder-values",
      "numbers-as-text",
      "nearly-unique",
      "single-value",
      "far-outliers",
      "odd-shapes",
    ]),
  );
  const checks: Check[] = [];
  for (const finding of findings) checks.push(checkFor(finding, report.columns, checks));
  const checked = await dataset.check({ checks });
  for (const [at, result] of checked.results.entries()) {
    const { id, rows, selection } = findings[at] as Finding;
    expect(result, id).toMatchObject({ error: null, state: "failed", failedRows: rows });
    expect(numbersOf(await openedRows(dataset, checked, result)), id).toEqual(
      numbersOf(await rowsOf(profiled, selection)),
    );
  }
});
