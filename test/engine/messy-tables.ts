import fc from "fast-check";

type Random = () => number;
type Cell = (random: Random, row: number) => string;

const upTo = (random: Random, end: number) => Math.floor(random() * end);
const oneOf =
  (...texts: string[]): Cell =>
  (random) =>
    texts[upTo(random, texts.length)]!;
const two = (value: number) => String(value).padStart(2, "0");

/** Ways to fill a column, each with the faults that suit it. */
const COLUMNS: Record<string, [Cell, string[]]> = {
  id: [(_, row) => String(row + 1), ["7"]],
  whole: [(random) => String(upTo(random, 9) - 2), ["NA", "-999", "x"]],
  real: [(random) => (random() * 1000).toFixed(3), ["NaN", "inf", "9e9", "12.50", "12.5"]],
  comma: [(random) => `${upTo(random, 900)},${two(upTo(random, 100))}`, ["offen", "1.300,25", "9.99"]],
  grouped: [(random) => `${1 + upTo(random, 99)},${100 + upTo(random, 900)}.25`, ["pending", "$5", "-"]],
  day: [
    (random) => `${two(1 + upTo(random, 28))}.${two(1 + upTo(random, 3))}.2024`,
    ["bald", "2024-01-31", "01.01.1700"],
  ],
  moment: [
    (random) => new Date(1.7e12 + upTo(random, 3e6) * 1000).toISOString().slice(0, 19).replace("T", " "),
    ["9999-12-31 23:59:59"],
  ],
  city: [oneOf("Oslo", "Bergen", "Tromsø"), ["oslo", "Oslo ", " ", "N/A", "TromsÃ¸"]],
  sku: [(random) => `AB-${upTo(random, 500)}`, ["AB12", "??"]],
  zip: [(random) => String(upTo(random, 3000)).padStart(5, "0"), ["0O123"]],
  flag: [oneOf("true", "false"), ["NULL"]],
  same: [() => "EUR", []],
};

/** A file of semicolons with up to 600 rows, some of them copies, in which each column has some of its faults. */
export const messyTable = fc.noShrink(fc.integer()).map((seed) => {
  const random = seededRandom(seed);
  const columns = Object.entries(COLUMNS).map(([name, [cell, faults]]) => ({
    name,
    cell,
    faults: [...faults, ""].filter(() => random() < 0.45),
  }));
  const rows = Array.from({ length: 150 + upTo(random, 450) }, (_, row) =>
    columns.map(({ cell }) => cell(random, row)),
  );
  for (const [at, { faults }] of columns.entries())
    for (const fault of faults) rows[upTo(random, rows.length)]![at] = fault;
  // A failed join leaves several columns of a row empty.
  if (random() < 0.5) rows[upTo(random, rows.length)]!.fill("", -5, -2);
  rows.push(...rows.slice(0, upTo(random, 3)));
  const text = [columns.map(({ name }) => name), ...rows].map((cells) => cells.join(";")).join("\n");
  return {
    text,
    rows: rows.map((cells) => Object.fromEntries(columns.map(({ name }, at) => [name, cells[at]!]))),
  };
});

function seededRandom(seed: number): Random {
  let state = seed >>> 0;
  return () => (state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32;
}
