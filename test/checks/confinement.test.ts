import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { tablesRead } from "../../src-main/engine/checks/tables-read.ts";
import { Sandbox } from "../../src-main/engine/db/sandbox.ts";
import { Workbench } from "../engine/workbench.ts";
import { ORDERS, runChecks, type Unnamed } from "./checking.ts";

const bench = new Workbench();
afterEach(() => vi.unstubAllEnvs());

/** Statements that reach past `data`, all aimed at the test's own folder. */
function outreaching(other: string): string[] {
  const { folder } = bench;
  return [
    `select * from '${other}'`,
    `select * from read_csv('${other}')`,
    `select * from data where sku in (select content from read_text('${other}'))`,
    `select * from glob('${folder}/*')`,
    `select * from query('from read_csv(''${other}'')')`,
    `copy (select 1) to '${join(folder, "written.csv")}'`,
    `select 1; copy (select 1) to '${other}'`,
    `export database '${join(folder, "exported")}'`,
    `attach '${join(folder, "attached.duckdb")}'`,
    `install '${join(folder, "none.duckdb_extension")}'`,
    `load '${join(folder, "none.duckdb_extension")}'`,
    "set enable_external_access = true",
    "set threads = 1",
    "reset lock_configuration",
  ];
}

test("the parser lets no custom_sql read or write another file, attach, install or change a setting", async () => {
  const other = bench.csv("secret\nhidden\n");
  const dataset = await bench.open(bench.csv(ORDERS));
  const files = readdirSync(bench.folder);
  const queries = [
    ...outreaching(other),
    `select * from (with "${other}" as (select 1) from "${other}"), "${other}"`,
    "with gone as (delete from data returning *) select * from gone",
    "create table copy as from data",
    "select current_setting('temp_directory')",
    "from duckdb_settings()",
    "from information_schema.tables",
    "from exchange.rows_0",
    "from (show tables)",
    "pragma version",
    "-- nothing",
  ];
  const { results } = await runChecks(
    dataset,
    queries.map((query) => ({ type: "custom_sql", query })),
  );
  for (const [at, { state, error }] of results.entries())
    expect([queries[at], state, error]).toEqual([
      queries[at],
      "errored",
      expect.stringMatching(/^The SQL (is not one|reads|calls|does not parse)/),
    ]);
  expect(readdirSync(bench.folder)).toEqual(files);
  expect(readFileSync(other, "utf8")).toBe("secret\nhidden\n");
});

test("the access settings refuse the same statements, with no parser before them", async () => {
  const other = bench.csv("secret\nhidden\n");
  const sandbox = await Sandbox.open(bench.sql, ["CREATE TABLE data AS SELECT 'a' AS sku"], []);
  try {
    for (const statement of outreaching(other))
      await expect(
        sandbox.limited((job) => job.run(statement)),
        statement,
      ).rejects.toThrow(/Permission Error|has been locked/);
  } finally {
    await sandbox.close();
  }
  expect(readdirSync(bench.folder)).toEqual([basename(other)]);
});

test("where is one condition under the same rules, and so is a query that opens rows", async () => {
  const other = bench.csv("secret\nhidden\n");
  const dataset = await bench.open(bench.csv(ORDERS));
  const wheres = [
    `sku in (from '${other}')`,
    "true) or (true",
    "true; set threads = 1",
    "true union select * from data",
    "true order by 1",
  ];
  const report = await runChecks(
    dataset,
    wheres.map((where): Unnamed => ({ type: "not_null", column: "id", where })),
  );
  expect(report.results.map(({ state }) => state)).toEqual(wheres.map(() => "errored"));
  const selection = { type: "query" as const, query: `from '${other}'`, columns: [] };
  const request = { setup: {}, fingerprint: report.source.fingerprint, allowRead: true };
  await expect(dataset.openRows({ ...request, selection })).rejects.toThrow(/not one of its tables/);
  await expect(dataset.openRows({ ...request, selection: { type: "any", of: [selection] } })).rejects.toThrow(
    /cannot be combined/,
  );
});

test("a query past the time limit is errored, and the next still runs", async () => {
  vi.stubEnv("ASSAY_SQL_SECONDS", "1.5");
  const { results } = await runChecks(await bench.open(bench.csv(ORDERS)), [
    { type: "custom_sql", query: "from range(1000000000000000) t(i) where hash(i) = 0 and i < 0 + hash(i)" },
    { type: "custom_sql", query: "from data where price < 0" },
  ]);
  expect(results).toMatchObject([
    { state: "errored", error: "The query ran past its limit of 1.5 s." },
    { failedRows: 1 },
  ]);
});

test("a file whose name looks like a pattern is checked all the same", async () => {
  const dataset = await bench.open(await bench.write("SELECT 1 AS n", "a[1].parquet"), { keep: "loaded" });
  const { results } = await runChecks(dataset, [{ type: "custom_sql", query: "from data where n = 1" }]);
  expect(results).toMatchObject([{ state: "failed", failedRows: 1 }]);
});

test("the tables that a query reads leave out its own", async () => {
  const query =
    "with recursive up as (select 1 n union select n + 1 from up where n < 3) from up, CUSTOMERS, range(2)";
  expect(await tablesRead(query, ["customers", "regions"])).toEqual({ tables: ["customers"], error: null });
  expect((await tablesRead("from regions", [])).error).toMatch(/"regions", which is not one of its tables/);
});
