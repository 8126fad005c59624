import { rmSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { Workbench } from "../engine/workbench.ts";
import { numbersOf, openedRows, ORDERS, runChecks, type Unnamed } from "./checking.ts";

const bench = new Workbench();
afterEach(() => vi.useRealTimers());

/** Each check that counts rows, with the numbers of the rows of ORDERS that break it. */
const COUNTING: [Unnamed, number[]][] = [
  [{ type: "not_null", column: "line" }, []],
  [{ type: "not_null", column: "state" }, [4]],
  [{ type: "not_null", columns: ["id", "state"] }, [4, 6]],
  [{ type: "not_null", column: "state", where: "id < 3" }, []],
  [{ type: "unique", column: "sku" }, []],
  [{ type: "unique", column: "id" }, [2, 3, 4, 5]],
  [{ type: "unique", columns: ["id", "line"] }, [4, 5]],
  [{ type: "unique", column: "id", where: "price > 0 -- sold" }, [2, 3]],
  [{ type: "accepted_values", column: "line", values: [1, "2"] }, []],
  [{ type: "accepted_values", column: "line", values: [1, 1.6, "two"] }, [3]],
  [{ type: "accepted_values", column: "state", values: ["nsw", "vic"] }, [3, 6]],
  [{ type: "range", column: "note", min: 0 }, []],
  [{ type: "range", column: "price", min: 0, max: 900 }, [3, 5]],
  [{ type: "range", column: "placed", min: "2024-01-02", max: "2024-01-31" }, [3, 5]],
  [{ type: "range", column: "sku", min: 0 }, [1, 2, 3, 5, 6]],
  [{ type: "pattern", column: "customer", pattern: "^[0-9]$" }, []],
  [{ type: "pattern", column: "sku", pattern: "^[A-Z]{3}-[0-9]+$" }, [3, 5]],
  [{ type: "pattern", column: "sku", pattern: "^[A-Z]{3}-[0-9]+$", where: "state = 'nsw'" }, [5]],
  [{ type: "reads_as", column: "price", readAs: "decimal" }, []],
  [{ type: "reads_as", column: "price", readAs: "integer" }, [3]],
  [{ type: "relationships", column: "customer", to: "customers", toColumn: "id", where: "customer < 9" }, []],
  [{ type: "relationships", column: "customer", to: "customers", toColumn: "id" }, [3, 6]],
  [{ type: "relationships", column: "state", to: "customers", toColumn: "id" }, [1, 2, 3, 5, 6]],
  [{ type: "custom_sql", query: "select * from data where price > 1000" }, []],
  [{ type: "custom_sql", query: "from DATA d where d.price < line; -- below" }, [5]],
  [{ type: "custom_sql", query: "from data where price > 5 order by price", where: "line = 1" }, [1, 2]],
  [{ type: "custom_sql", query: "from data where customer in (select id from customers)" }, [1, 2, 5]],
];

test.each(["csv", "parquet"])("each check counts and opens the rows that break it, in %s", async (format) => {
  const csv = bench.csv(ORDERS);
  const path = format === "csv" ? csv : await bench.write(`FROM '${csv}'`);
  const customers = await bench.write("SELECT unnest([7, 8, NULL]) AS id", `customers.${format}`);
  const dataset = await bench.open(path, { keep: "loaded" });
  const report = await runChecks(
    dataset,
    COUNTING.map(([check]) => check),
    { tables: { customers } },
  );
  for (const [at, result] of report.results.entries()) {
    const [check, rows = []] = COUNTING[at] ?? [];
    const state = rows.length > 0 ? "failed" : "passed";
    expect(result, JSON.stringify(check)).toMatchObject({ error: null, state, failedRows: rows.length });
    expect(numbersOf(await openedRows(dataset, report, result)), JSON.stringify(check)).toEqual(rows);
  }
  expect(report).toMatchObject({ health: "failing", rows: 6 });
  expect(report.results.at(-1)?.tables).toEqual(["data", "customers"]);
});

test("a query that makes rows of its own opens those", async () => {
  const dataset = await bench.open(bench.csv(ORDERS));
  const query = "select id, count(*) n from data group by id having n > 1 order by id;";
  const report = await runChecks(dataset, [
    { type: "custom_sql", query },
    { type: "custom_sql", query, where: "line = 1" },
  ]);
  const cells = [];
  for (const result of report.results)
    cells.push((await openedRows(dataset, report, result)).map((row) => row.cells));
  expect(cells).toEqual([
    [
      [2, 2],
      [3, 2],
    ],
    [[3, 2]],
  ]);
  expect(report.results.map(({ failedRows }) => failedRows)).toEqual([2, 1]);
});

test("a tolerance is in rows, or a share of the rows that where leaves", async () => {
  const check = { type: "accepted_values", column: "state", values: ["nsw", "vic"] } satisfies Unnamed;
  const { results } = await runChecks(await bench.open(bench.csv(ORDERS)), [
    ...[1, 2, "33%", "34%"].map((tolerance) => ({ ...check, tolerance })),
    ...["49%", "50%"].map((tolerance) => ({ ...check, tolerance, where: "price > 0" })),
  ]);
  expect(results.map(({ state }) => state)).toEqual([
    "failed",
    "passed",
    "failed",
    "passed",
    "failed",
    "passed",
  ]);
  expect(results.map(({ failedRows }) => failedRows)).toEqual([2, 2, 2, 2, 2, 2]);
});

test("row_count, freshness and schema judge what they observe", async () => {
  vi.useFakeTimers({ toFake: ["Date"], now: new Date("2024-02-01T06:00:00Z") });
  const dataset = await bench.open(bench.csv(ORDERS));
  const { results } = await runChecks(dataset, [
    { type: "row_count", min: 6, max: 6 },
    { type: "row_count", min: 7 },
    { type: "freshness", column: "placed", maxAge: "6h" },
    { type: "freshness", column: "placed", maxAge: "359m" },
    { type: "freshness", column: "note", maxAge: "1w" },
    {
      type: "schema",
      columns: { id: "integer", placed: "time", sku: "VARCHAR", note: "number" },
      allowExtra: true,
    },
    { type: "schema", columns: { id: "text", gone: "any" } },
  ]);
  expect(results.map(({ state, observed }) => [state, observed])).toEqual([
    ["passed", 6],
    ["failed", 6],
    ["passed", 21_600],
    ["failed", 21_600],
    ["failed", null],
    ["passed", 0],
    ["failed", 9],
  ]);
  expect(results[6]?.detail).toMatch(
    /^id is number \(\w+\), not text\. gone is missing\. line is not declared\./,
  );
  const berlin = await runChecks(dataset, [{ type: "freshness", column: "placed", maxAge: "6h" }], {
    timeZone: "Europe/Berlin",
  });
  expect(berlin.results[0]).toMatchObject({ state: "failed", observed: 25_200 });
});

test("bounds on zoned times are in the setup's zone", async () => {
  const dataset = await bench.open(
    await bench.write("SELECT TIMESTAMPTZ '2024-01-31 23:30:00+00' AS placed"),
  );
  const check: Unnamed = { type: "range", column: "placed", max: "2024-01-31" };
  expect((await runChecks(dataset, [check])).health).toBe("healthy");
  expect((await runChecks(dataset, [check], { timeZone: "Europe/Berlin" })).health).toBe("failing");
});

const ERRORS: [Unnamed, RegExp][] = [
  [{ type: "not_null", column: "gone" }, /no column named "gone"/],
  [{ type: "not_null" }, /names no column/],
  [{ type: "not_null", column: "id", where: "gone = 1" }, /"gone"/],
  [{ type: "not_null", column: "id", where: "sku::INT = 1" }, /does not convert/],
  [{ type: "unique", columns: ["id", "gone"] }, /no column named "gone"/],
  [{ type: "accepted_values", column: "gone", values: [1] }, /no column named "gone"/],
  [{ type: "range", column: "price", min: "cheap" }, /do not suit "price"/],
  [{ type: "range", column: "price", min: 10, max: 9 }, /minimum above its maximum/],
  [{ type: "range", column: "placed", min: "2024-13-45" }, /does not convert/],
  [{ type: "pattern", column: "sku", pattern: "(?=a" }, /pattern is not valid/],
  [{ type: "reads_as", column: "gone", readAs: "integer" }, /no column named "gone"/],
  [{ type: "relationships", column: "id", to: "nobody", toColumn: "id" }, /no table named "nobody"/],
  [{ type: "relationships", column: "id", to: "data", toColumn: "gone" }, /no column named "gone"/],
  [{ type: "row_count", min: 2, max: 1 }, /minimum above its maximum/],
  [{ type: "freshness", column: "sku", maxAge: "1d" }, /holds no dates or times/],
  [{ type: "custom_sql", query: "select * form data" }, /does not parse/],
  [{ type: "custom_sql", query: "select gone from data" }, /"gone"/],
];

test("a broken check is errored with a cause and a remedy, and the others still judge", async () => {
  const sound: Unnamed[] = [
    { type: "not_null", column: "line" },
    { type: "not_null", column: "id", where: "line = 2" },
  ];
  const { results, health } = await runChecks(await bench.open(bench.csv(ORDERS)), [
    ...ERRORS.map(([check]) => check),
    ...sound,
  ]);
  for (const [at, [check, cause]] of ERRORS.entries()) {
    expect(results[at], JSON.stringify(check)).toMatchObject({ state: "errored", failedRows: null });
    expect(results[at]?.error).toMatch(cause);
    expect(results[at]?.remedy).toMatch(/\w\.$/);
  }
  expect(results.slice(-2).map(({ state }) => state)).toEqual(["passed", "passed"]);
  expect(health).toBe("erroring");
});

const ONE_OF_EACH: Unnamed[] = [
  ...new Map(COUNTING.map(([check]) => [check.type, check])).values(),
  { type: "schema", columns: { id: "any" } },
  { type: "freshness", column: "placed", maxAge: "1d" },
];

test("with no rows only row_count judges, and the health is never healthy", async () => {
  const dataset = await bench.open(bench.csv(`${ORDERS.split("\n")[0]}\n`));
  const skipped = await runChecks(dataset, ONE_OF_EACH);
  expect(skipped.results.map(({ state }) => state)).toEqual(ONE_OF_EACH.map(() => "skipped"));
  expect(skipped.health).toBe("unknown");
  expect((await runChecks(dataset, [{ type: "row_count", min: 1 }])).health).toBe("failing");
  expect((await runChecks(dataset, [{ type: "row_count", max: 1 }])).health).toBe("warn");
});

test("a check whose table is gone or empty is skipped, even if its rows were kept", async () => {
  const path = bench.csv(ORDERS);
  const dataset = await bench.open(path);
  const tables = { gone: join(bench.folder, "gone.csv"), empty: bench.csv("id\n") };
  const { results } = await runChecks(
    dataset,
    [
      { type: "relationships", column: "id", to: "gone", toColumn: "id" },
      { type: "relationships", column: "id", to: "empty", toColumn: "id" },
      { type: "custom_sql", query: "from gone" },
    ],
    { tables },
  );
  expect(results.map(({ state }) => state)).toEqual(["skipped", "skipped", "skipped"]);
  rmSync(path);
  const gone = await runChecks(dataset, [...ONE_OF_EACH, { type: "row_count", min: 1 }]);
  expect(new Set(gone.results.map(({ state }) => state))).toEqual(new Set(["skipped"]));
});

test("rows that were malformed or set aside are told", async () => {
  const dataset = await bench.open(bench.csv("name,n\na,1\nb,2,extra\nc,3\nd,4\nTotal,10\n"));
  const { limits, rows } = await runChecks(dataset, [{ type: "not_null", column: "n" }]);
  expect([rows, ...limits.map(({ subject }) => subject)]).toEqual([4, "1 malformed row", "1 totals row"]);
});

test("checks read every row whatever the setup samples, in one shared pass", async () => {
  const dataset = await bench.open(await bench.write("SELECT i, i % 7 AS day FROM range(1000) t(i)"), {
    keep: "loaded",
  });
  const checks = Array.from({ length: 20 }, (_, max): Unnamed => ({ type: "range", column: "i", max }));
  const reads = await bench.readsDuring(async () => {
    const { results } = await runChecks(dataset, checks, {
      sample: { rows: 10 },
      scope: { columns: ["day"] },
      filters: [{ column: "day", is: 1 }],
    });
    expect(results.map(({ failedRows }) => failedRows)).toEqual(checks.map((_, max) => 999 - max));
  });
  expect(reads).toHaveLength(1);
});
