import fc from "fast-check";
import { expect, test } from "vitest";
import { quoteText } from "../../src-main/engine/db/quote.ts";
import {
  expectFindingsOpenTheirRows,
  expectValuesOpenTheirRows,
  findingRows,
  named,
  Workbench,
} from "./workbench.ts";

const bench = new Workbench();

const orNull = <T>(value: fc.Arbitrary<T>) => fc.option(value, { freq: 4 });
const row = fc.record({
  whole: orNull(fc.oneof(fc.integer({ min: -3, max: 3 }), fc.integer())),
  real: orNull(
    fc.oneof(
      fc.constantFrom(0, 0.1, NaN, Infinity, -Infinity),
      fc.integer().map((n) => n / 1000),
    ),
  ),
  text: orNull(
    fc.oneof(
      fc.constantFrom("", " ", "a", "A", "a ", "é", "e\u0301", "N/A", "😀"),
      fc.string({ maxLength: 6 }),
    ),
  ),
});
const table = fc
  .tuple(fc.array(row, { minLength: 1, maxLength: 40, size: "max" }), fc.nat(3))
  .map(([rows, copies]) => [...rows, ...rows.slice(0, copies)]);

function naiveStatistics(values: number[]) {
  const sorted = values.toSorted((a, b) => a - b);
  const n = sorted.length;
  const at = (share: number) => {
    const [low, high] = [
      sorted[Math.floor((n - 1) * share)] ?? NaN,
      sorted[Math.ceil((n - 1) * share)] ?? NaN,
    ];
    return low + (high - low) * (((n - 1) * share) % 1);
  };
  const mean = sorted.reduce((sum, value) => sum + value, 0) / n;
  const sd = Math.sqrt(sorted.reduce((sum, value) => sum + (value - mean) ** 2, 0) / (n - 1));
  return {
    min: at(0),
    max: at(1),
    mean,
    sd,
    p5: at(0.05),
    p25: at(0.25),
    p50: at(0.5),
    p75: at(0.75),
    p95: at(0.95),
  };
}

function expectStatistics(actual: object | null, values: number[]) {
  for (const [name, expected] of Object.entries(naiveStatistics(values))) {
    const figure = (actual as Record<string, unknown> | null)?.[name] ?? null;
    if (Number.isNaN(expected)) expect(figure, name).toBeNull();
    else
      expect(Math.abs(Number(figure) - expected), name).toBeLessThanOrEqual(
        1e-12 * Math.max(1, ...values.map(Math.abs)),
      );
  }
}

function rowsInGroups<Item>(
  items: Item[],
  key: (item: Item) => string,
  counts: (group: Item[]) => boolean,
): number {
  return items.filter((item) => counts(items.filter((other) => key(other) === key(item)))).length;
}

test("measures equal a naive implementation's, and every count opens its rows", async () => {
  await fc.assert(
    fc.asyncProperty(table, async (rows) => {
      const literal = (value: unknown) => (value === null ? "NULL" : quoteText(String(value as string)));
      const values = rows.map(
        (r) => `(${literal(r.whole)}::BIGINT, ${literal(r.real)}::DOUBLE, ${literal(r.text)}::VARCHAR)`,
      );
      const profiled = await bench.profileQuery(`FROM (VALUES ${values.join(", ")}) t(whole, real, text)`);
      const { report } = profiled;

      let nulls = 0;
      for (const name of ["whole", "real", "text"] as const) {
        const present = rows.flatMap((r) => r[name] ?? []);
        const column = named(report.columns, name);
        nulls += rows.length - present.length;
        expect(column).toMatchObject({
          missing: rows.length - present.length,
          distinct: new Set(present).size,
        });
        const counts = [...new Set(present)].map(
          (value) => present.filter((other) => Object.is(other, value)).length,
        );
        expect(column.top.map(({ count }) => count)).toEqual(counts.toSorted((a, b) => b - a).slice(0, 10));
        const measured = present.map((value) =>
          typeof value === "string" ? Array.from(value).length : value,
        );
        expectStatistics(name === "text" ? column.length : column, measured.filter(Number.isFinite));
        const bins = column.histogram ?? column.length?.histogram ?? [];
        expect(bins.reduce((sum, { count }) => sum + count, 0)).toBe(measured.filter(Number.isFinite).length);
      }
      expect(report.overall.completeness).toBeCloseTo(100 * (1 - nulls / rows.length / 3), 10);

      const texts = rows.flatMap((r) => r.text ?? []);
      const found = findingRows(report);
      expect(found["duplicate-rows"] ?? 0).toBe(
        rowsInGroups(
          rows,
          (r) => Object.values(r).map(literal).join(),
          (group) => group.length > 1,
        ),
      );
      expect(found["non-finite:real"] ?? 0).toBe(
        rows.filter((r) => r.real !== null && !Number.isFinite(r.real)).length,
      );
      expect(found["empty-text:text"] ?? 0).toBe(texts.filter((text) => text === "").length);
      expect(found["blank-text:text"] ?? 0).toBe(texts.filter((text) => /^\s+$/.test(text)).length);
      expect(found["mixed-spellings:text"] ?? 0).toBe(
        rowsInGroups(
          texts.filter((text) => text.trim()),
          (text) => text.trim().toLowerCase().normalize(),
          (group) => new Set(group).size > 1,
        ),
      );
      await expectFindingsOpenTheirRows(profiled);
      await expectValuesOpenTheirRows(profiled);
      await profiled.dataset.close();
    }),
    { seed: 20270102, numRuns: 25 },
  );
});
