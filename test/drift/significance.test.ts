import { expect, test } from "vitest";
import { kolmogorovSmirnov, sameShares, twoRates } from "../../src-shared/compare/significance.ts";

const pair = (baseline: number, current: number) => ({ baseline, current });

test("Kolmogorov-Smirnov gives 5% at the tabled critical value", () => {
  expect(kolmogorovSmirnov(1.358 * Math.sqrt(1 / 400 + 1 / 900), pair(400, 900))).toBeCloseTo(0.05, 3);
  expect(kolmogorovSmirnov(0, pair(400, 900))).toBe(1);
});

test("shares: with two degrees of freedom the tail is exp(-x / 2)", () => {
  // Every expected count is 50, and four cells are 10 away from it.
  expect(sameShares([pair(60, 40), pair(50, 50), pair(40, 60)])).toBeCloseTo(Math.exp(-8 / 2), 12);
  expect(sameShares([pair(100, 100), pair(0, 3)])).toBe(1);
});

test("rates: Yates's correction takes half a row from each difference", () => {
  // Four cells of (10.5 - 0.5)² / 100 make 4, which is two standard errors.
  expect(twoRates(pair(110.5, 89.5), pair(200, 200))).toBeCloseTo(0.0455, 4);
  expect(twoRates(pair(0, 0), pair(200, 200))).toBe(1);
});
