import fc from "fast-check";
import { expect, test } from "vitest";
import { typedNumber, NUMBER_SETTINGS } from "../../src-renderer/frame/settings/number-settings.ts";
import { parseBound } from "../../src-shared/checks/bounds.ts";
import { formatCount, formatNumber } from "../../src-shared/wording/numbers.ts";
import { readingOf, readNumber } from "../../src-shared/wording/typed-number.ts";

test.each([
  ["1,000", "1000", "1000"],
  ["50.000", "50.000", "50000"],
  ["1.000.000", "1000000", "1000000"],
  [" 1\u202f000 ", "1000", "1000"],
  ["1’000", "1000", "1000"],
  ["−99,9", "-99.9", undefined],
  ["0,125", "0.125", undefined],
  ["1.234,5", "1234.5", undefined],
  ["1,234.5", "1234.5", undefined],
  ["1234,567", "1234.567", undefined],
  [".5", "0.5", undefined],
  ["1.2e-7", "1.2e-7", undefined],
  ["9,007,199,254,740,993", "9007199254740993", "9007199254740993"],
  ...["", "-", "1,000,0", "1.2.3", "31.01.2024", "2024-01-31", "0x10", "1 2", "1,000 000"].map((text) => [
    text,
    undefined,
    undefined,
  ]),
])("%j reads as %s, and where only a whole number will do as %s", (text, any, whole) => {
  expect([readNumber(text!), readNumber(text!, "whole")]).toEqual([any, whole]);
});

test("whatever the app prints is read back", () => {
  const counts = fc.property(
    fc.maxSafeInteger(),
    (count) => Number(readNumber(formatCount(count), "whole")) === count,
  );
  const figures = fc.property(fc.double({ min: -1e30, max: 1e30, noNaN: true }), (value) => {
    const printed = formatNumber(value);
    return Number(readNumber(printed)) === Number(printed.replaceAll(",", ""));
  });
  fc.assert(counts, { seed: 16 });
  fc.assert(figures, { seed: 16 });
});

test("the reading is shown wherever it could be doubted", () => {
  expect([
    readingOf("whole", "50.000"),
    readingOf("any", "50.000"),
    readingOf("any", "1,5", "1,000"),
    readingOf("any", "12.5", ""),
  ]).toEqual(["Read as 50000.", "Read as 50.", "Read as 1.5 to 1000.", undefined]);
});

test("settings and bounds go through it", () => {
  expect([typedNumber(NUMBER_SETTINGS[0]!, "50.000"), parseBound("1,000")]).toEqual([50_000, 1000]);
});
