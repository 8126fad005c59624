import fc from "fast-check";
import { expect, test } from "vitest";
import { blocksSelection, partText } from "../../src-shared/linkage/rule-parts.ts";
import type { RulePart } from "../../src-shared/schema/blocking.ts";
import type { Linkage } from "../../src-shared/schema/linkage.ts";
import { Workbench } from "../engine/workbench.ts";
import { rowNumbers } from "./row-numbers.ts";

const bench = new Workbench();

type Person = Record<string, string>;

const NAMES = ["a", "b", "c", "d"];
const words = fc.constantFrom(
  "",
  " ",
  "\u00a0",
  "ann",
  "Ann",
  " ann",
  "anna\t",
  "Émile",
  "émile",
  "bo b",
  "x'",
);
const numbers = fc.constantFrom("", "1", "1.0", "1.00", "10", " 10");
const people = fc.array(
  fc.record({ a: words, b: words, c: numbers, d: fc.integer({ min: 0, max: 60 }).map(String) }),
  { minLength: 1, maxLength: 40, size: "max" },
);
const part = fc.record({
  column: fc.constantFrom(...NAMES),
  lower: fc.boolean(),
  prefix: fc.constantFrom(undefined, undefined, 1, 3),
});
const rules = fc.array(fc.array(part, { minLength: 1, maxLength: 2 }), { minLength: 1, maxLength: 5 });

function csvOf(rows: Person[]): string {
  return bench.csv(
    [NAMES.join(), ...rows.map((row) => NAMES.map((name) => `"${row[name]}"`).join())].join("\n"),
  );
}

function keyOf(row: Person, rule: RulePart[]): string | null {
  const values = rule.map(({ column, lower, prefix }) => {
    const text = (row[column] ?? "").trim();
    return (lower ? text.toLowerCase() : text).slice(0, prefix);
  });
  return values.includes("") ? null : JSON.stringify(values);
}

function listPairs(keys: (string | null)[]): string[] {
  return keys.flatMap((key, i) =>
    keys.flatMap((other, j) => (i < j && key !== null && key === other ? `${i},${j}` : [])),
  );
}

test("pairs and new pairs equal a listing of the pairs, and each count opens its rows", async () => {
  const property = fc.asyncProperty(people, rules, async (rows, blocks) => {
    const setup = { read: { headerLines: 1, skipLines: 0, delimiter: "," } };
    const dataset = await bench.open(csvOf(rows), setup);
    const linkage = await dataset.linkage(setup, { blocks: blocks.map((rule) => rule.map(partText)) });
    const made = new Set<string>();
    for (const [at, rule] of blocks.entries()) {
      const keys = rows.map((row) => keyOf(row, rule));
      const where = (holds: (key: string | null) => boolean): number[] =>
        keys.flatMap((key, row) => (holds(key) ? row + 1 : []));
      const pairs = listPairs(keys);
      const newPairs = pairs.filter((pair) => !made.has(pair));
      for (const pair of pairs) made.add(pair);
      const leftOut = where((key) => key === null);
      expect(linkage.blocks[at]).toMatchObject({
        pairs: pairs.length,
        newPairs: newPairs.length,
        totalPairs: made.size,
        leftOut: leftOut.length,
      });
      const open = (which: Parameters<typeof blocksSelection>[2]): Promise<number[]> =>
        rowNumbers(dataset, linkage, blocksSelection(setup, rule, which));
      const newlyPaired = new Set(newPairs.flatMap((pair) => pair.split(",").map((row) => Number(row) + 1)));
      expect(new Set(await open({ newAfter: blocks.slice(0, at) }))).toEqual(newlyPaired);
      if (at > 0) continue;

      expect(await open("first-rows")).toEqual(
        where((key) => key !== null).filter((row) => keys.indexOf(keys[row - 1] ?? null) === row - 1),
      );
      const sizeOf = (key: string | null): number =>
        key === null ? 0 : where((other) => other === key).length;
      expect(await open("left-out")).toEqual(leftOut);
      expect(await open({ from: 2, to: null })).toEqual(where((key) => sizeOf(key) > 1));
      const { values = [], count = 0 } = linkage.blocks[at]?.largest[0] ?? {};
      expect(count).toBe(pairs.length === 0 ? 0 : Math.max(...keys.map(sizeOf)));
      if (count > 0) expect(await open({ values })).toEqual(where((key) => key === JSON.stringify(values)));
    }
    for (const { name, pairs } of linkage.columns)
      expect(pairs).toBe(listPairs(rows.map((row) => keyOf(row, [{ column: name }]))).length);
    await dataset.close();
  });
  await fc.assert(property, { seed: 8, numRuns: 25 });
});

test("each step counts the rows so far, and the last gives what one pass gives", async () => {
  const property = fc.asyncProperty(people, async (rows) => {
    const setup = { read: { headerLines: 1, skipLines: 0, delimiter: "," } };
    const path = csvOf(rows);
    const steps: Linkage[] = [];
    const stepped = await (
      await bench.open(path, setup)
    ).linkage(setup, { steps: 9, onStep: (step) => void steps.push(step) });
    expect(steps.map((step) => step.rows)).toEqual([9, 18, 27, 36].filter((soFar) => soFar < rows.length));
    for (const step of steps) {
      for (const column of step.columns) {
        const values = rows.slice(0, step.rows).map((row) => row[column.name]?.trim() || null);
        const present = values.filter((value) => value !== null).toSorted();
        expect(column).toMatchObject({
          distinct: new Set(present).size,
          missing: values.length - present.length,
          smallest: present[0] ?? null,
          largest: present.at(-1) ?? null,
          pairs: listPairs(values).length,
        });
      }
    }
    expect(stepped).toEqual(await (await bench.open(path, setup)).linkage(setup));
  });
  await fc.assert(property, { seed: 8, numRuns: 6 });
});
