import fc from "fast-check";
import { expect, test } from "vitest";
import { numbersOf, openedRows } from "../checks/checking.ts";
import { expectChecksAgree } from "./blaming.ts";
import { messyTable } from "./messy-tables.ts";
import { findingRows, rowsOf, Workbench } from "./workbench.ts";

const bench = new Workbench();

test("a finding, the check made from it, and their rows agree", async () => {
  const tried = new Set<string>();
  const property = fc.asyncProperty(messyTable, async ({ text }) => {
    const profiled = await bench.profile(bench.csv(text));
    for (const kind of await expectChecksAgree(profiled)) tried.add(kind);
    await profiled.dataset.close();
  });
  await fc.assert(property, { seed: 14, numRuns: 12, endOnFailure: true });
  expect([...tried].sort()).toEqual([
    ...["blank-text", "codes-as-text", "dates-as-text", "duplicate-rows", "far-outliers", "garbled-text"],
    ...[
      "missing-together",
      "missing-values",
      "mixed-spellings",
      "nearly-unique",
      "non-finite",
      "numbers-as-text",
      "odd-shapes",
    ],
    ...["placeholder-values", "single-value", "stray-values"],
  ]);
});

test("a check on a column that some files lack fails their rows, and no other gap", async () => {
  const profiled = await bench.profile([bench.csv("a,b\n1,\n2,5\n3,6\n"), bench.csv("a\n4\n5\n")]);
  expect(await expectChecksAgree(profiled)).toContain("missing-in-files");
});

/** Each column's text as JavaScript reads it; NaN where it is no such value. */
const READERS: Record<string, (text: string) => number> = {
  comma: (text) => (/^[\d.]+,\d+$/.test(text) ? Number(text.replace(".", "").replace(",", ".")) : NaN),
  day: (text) =>
    Date.parse(/^\d\d\./.test(text) ? text.split(".").reverse().join("-") : /^\d/.test(text) ? text : ""),
};

test("a rule's finding, its check and its filter divide the rows as JavaScript does", async () => {
  const bounds = fc.record({
    amount: fc.integer({ min: 50, max: 800 }),
    day: fc.integer({ min: 10, max: 28 }),
  });
  const property = fc.asyncProperty(messyTable, bounds, async ({ text, rows }, { amount, day }) => {
    const dataset = await bench.open(bench.csv(text));
    for (const [column, min] of [
      ["comma", amount],
      ["day", `2024-02-${day}`],
    ] as const) {
      const least = typeof min === "number" ? min : Date.parse(min);
      const where = (test: (value: number) => boolean) =>
        rows.flatMap((row, at) => (row[column] !== "" && test(READERS[column]!(row[column]!)) ? at + 1 : []));
      const [within, others, unread] = [
        where((value) => value >= least),
        where((value) => !(value >= least)),
        where(Number.isNaN),
      ];

      const setup = { columns: { [column]: { min } } };
      const ruled = { dataset, report: await dataset.run(setup) };
      const finding = ruled.report.findings.find(({ kind }) => kind === "out-of-range")!;
      expect([finding.rows, numbersOf(await rowsOf(ruled, finding.selection))]).toEqual([
        others.length,
        others,
      ]);
      const checked = await dataset.check(setup);
      expect(numbersOf(await openedRows(dataset, checked, checked.results[0]!))).toEqual(others);
      const filtered = { dataset, report: await dataset.run({ filters: [{ column, min }] }) };
      expect(numbersOf(await rowsOf(filtered, { type: "all" }))).toEqual(within);
      expect(findingRows(filtered.report)["uncompared-rows"] ?? 0).toBe(unread.length);
    }
    await dataset.close();
  });
  await fc.assert(property, { seed: 15, numRuns: 8, endOnFailure: true });
});
