import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { blamed, csvOf, expectChecksAgree, type Cells } from "./blaming.ts";
import { expectFindingsOpenTheirRows, findingRows, Workbench } from "./workbench.ts";

const bench = new Workbench();

const rowsOf = (count: number, row: (i: number) => Cells): Cells[] =>
  Array.from({ length: count }, (_, i) => ({ n: i + 1, ...row(i) }));
/** A name of letters alone, far from that of any other number. */
const word = (n: number, salt: number) =>
  [7, 11, 13, 17, 19, 23, 29]
    .map((prime) => String.fromCharCode(97 + ((n * prime + salt * n * n + (n >> 2) * prime * prime) % 26)))
    .join("");

async function judged(rows: Cells[], setup = {}) {
  const profiled = await bench.profile(bench.csv(csvOf(rows)), setup);
  await expectFindingsOpenTheirRows(profiled);
  await expectChecksAgree(profiled, Infinity);
  const cells = await blamed(profiled);
  return {
    ...profiled,
    findings: findingRows(profiled.report),
    cells: cells.map(({ row, column, suggestion }) => `${row} ${column} ${suggestion}`),
  };
}

describe("dependencies", () => {
  const shops = () =>
    rowsOf(600, (i) => ({ shop_id: 100 + (i % 30), town: word(i % 30, 1), owner: word(i % 30, 2) }));

  test("a cell that the key's other rows contradict is blamed, with their value", async () => {
    const rows = shops();
    rows[200]!.town = "nowhere";
    rows[301]!.town = word(5, 1);
    const { findings, cells, report } = await judged(rows);
    expect(findings).toEqual({ "broken-dependency:town": 2 });
    expect(cells).toEqual([`201 town ${word(20, 1)}`, `302 town ${word(1, 1)}`]);
    expect(report.findings[0]?.summary).toBe(
      "shop_id decides town in 99.7% of rows. 2 rows disagree, for 2 values of shop_id.",
    );
  });

  test("a wrong key is blamed once, and not all that it decides", async () => {
    const rows = shops();
    rows[301]!.shop_id = 107;
    const { findings, cells } = await judged(rows);
    expect(findings).toEqual({ "broken-dependency:shop_id": 1 });
    expect(cells).toEqual(["302 shop_id 101"]);
  });

  test("with no third column to tell which cell is wrong, nothing is suggested", async () => {
    const rows = rowsOf(600, (i) => ({ shop_id: 100 + (i % 30), region: word(i % 5, 1) }));
    rows[301]!.region = word(3, 1);
    expect((await judged(rows)).cells).toEqual(["302 region null"]);
  });

  test.each<[string, (i: number) => Cells]>([
    [
      "a customer who moves",
      (i) => ({ customer_id: i % 30, address: word((i % 30) + (i % 30 < 4 && i > 450 ? 50 : 0), 1) }),
    ],
    [
      "a state with two cities",
      (i) => ({ state: word(i % 10, 1), city: word(i % 10 < 3 && i % 70 < 20 ? 20 + (i % 10) : i % 10, 2) }),
    ],
    [
      "a tendency",
      (i) => ({ engine: 10 + (i % 20), cylinders: i % 20 === 9 && i % 3 === 0 ? 6 : i % 20 < 10 ? 4 : 6 }),
    ],
    [
      "a town's name in two states",
      (i) => ({
        zip: 1000 + (i % 60),
        town: word(i % 60 === 59 ? 0 : i % 30, 1),
        state: word(i % 60 === 59 ? 9 : i % 5, 2),
      }),
    ],
  ])("%s breaks no rule", async (_name, row) => {
    expect((await judged(rowsOf(600, row))).findings).toEqual({});
  });

  test("one name with several codes is a note that blames no cell", async () => {
    const rows = rowsOf(500, (i) => ({
      firm_id: Math.floor(i / 10),
      firm: word(i >= 490 ? 3 : Math.floor(i / 10), 1),
    }));
    const { findings, cells } = await judged(rows);
    expect([findings, cells]).toEqual([{ "several-codes:firm_id": 20 }, []]);
  });

  test("one wrong cell outside the glance is counted, among many rows", async () => {
    const { report } = await bench.profileQuery(
      "SELECT i, i % 500 AS shop_id, if(i = 41234, 'nowhere', md5((i % 500)::VARCHAR)) AS town FROM range(200000) t(i)",
    );
    expect(findingRows(report)).toEqual({ "broken-dependency:town": 1 });
  });

  test("the check fails the rows that are not their key's one commonest value", async () => {
    const cell = fc.option(fc.constantFrom("a", "b", "c"), { nil: "" });
    const property = fc.asyncProperty(
      fc.array(fc.record({ key: cell, value: cell }), { minLength: 1, maxLength: 14 }),
      async (pairs) => {
        const count = (key: string, value: string) =>
          pairs.filter((pair) => pair.key === key && pair.value === value).length;
        const failing = pairs.filter(
          ({ key, value }) =>
            key &&
            value &&
            ["a", "b", "c"].some((other) => other !== value && count(key, other) >= count(key, value)),
        );
        const dataset = await bench.open(bench.csv(csvOf(pairs.map((pair, n) => ({ n, ...pair })))), {
          read: { header: 1 },
        });
        const { results } = await dataset.check({
          read: { header: 1 },
          checks: [{ name: "c", type: "dependency", column: "value", decidedBy: "key" }],
        });
        expect(results[0]?.failedRows).toBe(failing.length);
        await dataset.close();
      },
    );
    await fc.assert(property, { seed: 17, numRuns: 15 });
  });
});

describe("order", () => {
  const day = (n: number) => new Date(Date.UTC(2024, 0, 1 + n)).toISOString().slice(0, 10);

  test("rows whose end is before their start", async () => {
    const rows = rowsOf(300, (i) => ({ ordered: day(i), shipped: day(i + (i % 100 === 50 ? -3 : i % 5)) }));
    expect((await judged(rows)).findings).toEqual({ "broken-order:shipped:ordered": 3 });
  });

  test("times of day have an order too, and a default date is only a placeholder", async () => {
    const clock = (minutes: number) => new Date(minutes * 60_000).toISOString().slice(11, 19);
    const rows = rowsOf(300, (i) => ({
      ...{ came: clock(480 + i), left: clock(480 + i + (i === 7 ? -20 : 30)) },
      ...{ ordered: day(i), shipped: i % 20 === 0 ? "1970-01-01" : day(i + (i === 9 ? -1 : 2)) },
    }));
    expect((await judged(rows)).findings).toEqual({
      "broken-order:left:came": 1,
      "broken-order:shipped:ordered": 1,
      "placeholder-values:shipped": 15,
    });
  });

  test("a date lasts its whole day, and times that often cross follow no rule", async () => {
    const rows = rowsOf(300, (i) => ({
      at: `${day(i)} 15:00:00`,
      due: day(i + (i % 3)),
      done: day(i + (i % 7) - 2),
    }));
    expect((await judged(rows)).findings).toEqual({});
  });
});

describe("sums", () => {
  const cents = (amount: number) => (amount / 100).toFixed(2);

  test("a total that is not its parts' sum, or their rounded product", async () => {
    const rows = rowsOf(300, (i) => {
      const [net, tax, hours, rate] = [
        1000 + i * 37,
        100 + ((i * 53) % 400),
        150 + ((i * 7) % 700),
        2000 + ((i * 31) % 900),
      ];
      const [gross, pay] = [
        net + tax + (i === 9 ? 1 : 0),
        Math.round((hours * rate) / 100) + (i % 100 === 20 ? 500 : 0),
      ];
      return Object.fromEntries(
        Object.entries({ net, tax, gross, hours, rate, pay }).map(([name, amount]) => [name, cents(amount)]),
      );
    });
    const { findings, cells } = await judged(rows);
    expect(findings).toEqual({ "broken-sum:gross": 1, "broken-sum:pay": 3 });
    expect(cells).toEqual(["10 gross null", "21 pay null", "121 pay null", "221 pay null"]);
  });

  test("a term that is seldom there, and parts that were rounded, break nothing", async () => {
    const rows = rowsOf(300, (i) => {
      const [fare, tip, toll] = [500 + i * 13, 100 + ((i * 53) % 400), i % 40 === 0 ? 650 : 0];
      const [men, women] = [100 + i * 3.7, 90 + ((i * 53) % 400) * 1.3];
      return {
        fare,
        tip,
        toll,
        total: fare + tip + toll,
        men: Math.round(men),
        women: Math.round(women),
        all: Math.round(men + women),
      };
    });
    expect((await judged(rows)).findings).toEqual({});
  });
});

test("two cells that were run together are split again", async () => {
  const rows = rowsOf(200, (i) => {
    const [city, state] = [word(i, 1), ["OR", "WA", "ID"][i % 3]!];
    return i % 50 === 0 ? { city: `${city} ${state}`, state: "" } : { city, state };
  });
  const { findings, cells } = await judged(rows);
  expect(findings["run-together:city"]).toBe(4);
  expect(cells.slice(0, 2)).toEqual([`1 city ${word(0, 1)}`, "1 state OR"]);
});

test("records that share a key and differ in a cell", async () => {
  const rows: Cells[] = Array.from({ length: 100 }, (_, i) => ({
    customer_id: i,
    a: i % 7,
    b: i % 11,
    c: i % 13,
    d: i % 3,
  }));
  rows.push({ ...rows[4]!, c: 12 }, { ...rows[9]! });
  const { findings, cells } = await judged(rows);
  expect(findings["conflicting-records:c"]).toBe(2);
  expect(cells).toEqual(["5 c null", "101 c null"]);
});

test("a wide table is examined in a few queries, and coverage says how far", async () => {
  const columns = Array.from({ length: 200 }, (_, c) => `(hash(i, ${c}) % 50)::INT AS c${c}`);
  const { report } = await bench.profileQuery(`SELECT ${columns.join(", ")} FROM range(2000) t(i)`);
  expect(report.findings).toEqual([]);
  expect(report.coverage.limits.map(({ subject }) => subject)).toEqual([
    "Broken dependency",
    "Does not add up",
  ]);
  expect(bench.queries.length).toBeLessThan(60);
});

test("a rule that cannot be judged errors alone, and never passes", async () => {
  const dataset = await bench.open(bench.csv("a,b,v\n2024-01-05,soon,p\n2024-01-09,2024-01-02,q\n"));
  const { results } = await dataset.check({
    checks: [
      { name: "order", type: "no_rows", selection: { type: "out-of-order", first: "a", second: "b" } },
      { name: "itself", type: "dependency", column: "v", decidedBy: "v" },
      { name: "filled", type: "not_null", column: "v" },
    ],
  });
  expect(results.map(({ state }) => state)).toEqual(["errored", "errored", "passed"]);
});
