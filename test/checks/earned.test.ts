import { join } from "node:path";
import { inspect } from "node:util";
import { afterEach, describe, expect, test, vi } from "vitest";
import writeXlsxFile from "write-excel-file/node";
import { loadSetup } from "../../src-main/engine/store/setup-file.ts";
import { check, compare, profile } from "../../src-main/library/index.ts";
import type { Setup } from "../../src-shared/schema/setup.ts";
import { Workbench } from "../engine/workbench.ts";
import { runChecks } from "./checking.ts";

const bench = new Workbench();
afterEach(() => vi.useRealTimers());

describe("another table", () => {
  async function orphans(tables: Setup["tables"], to = "customers") {
    const dataset = await bench.open(bench.csv("customer\n1\n2\n3\n"));
    const { results } = await runChecks(
      dataset,
      [{ type: "relationships", column: "customer", to, toColumn: "id" }],
      { tables },
    );
    return results[0]?.failedRows ?? `${results[0]?.error} ${results[0]?.remedy}`;
  }

  test("of a database is the one that is named, or else the one called like the entry", async () => {
    const location = join(bench.folder, "shop.duckdb");
    await bench.sql.run(`ATTACH '${location}' AS shop; CREATE TABLE shop.accounts AS FROM range(9) t(id);
      CREATE TABLE shop.Customers AS FROM range(2) t(id); DETACH shop`);
    expect(await orphans({ customers: location })).toBe(2);
    expect(await orphans({ customers: { location, read: { table: "accounts" } } })).toBe(0);
    expect(await orphans({ buyers: location }, "buyers")).toMatch(
      /several tables.*"Customers" and "accounts".*read: \{ table: NAME \}/,
    );
  });

  test("of a workbook is chosen so too, and an empty sheet is no rival", async () => {
    const book = async (name: string, sheets: Record<string, number[]>) => {
      const data = Object.entries(sheets).map(([sheet, ids]) => ({
        sheet,
        data: ids.length ? [["id"], ...ids.map((id) => [id])] : [],
      }));
      await writeXlsxFile(data).toFile(join(bench.folder, name));
      return join(bench.folder, name);
    };
    const two = await book("two.xlsx", { Accounts: [1, 2, 3], Customers: [1] });
    expect(await orphans({ customers: two })).toBe(2);
    expect(await orphans({ buyers: two }, "buyers")).toMatch(/several sheets.*"Accounts" and "Customers"/);
    expect(await orphans({ customers: await book("one.xlsx", { Sheet1: [1, 2], Sheet2: [] }) })).toBe(1);
  });

  test("is read with its own options, from a path that is relative to the setup file", async () => {
    bench.csv("made on Monday\nid\n1\n", "ids.csv");
    const path = bench.csv(
      "tables:\n  customers: { location: ids.csv, read: { skipLines: 1 } }\n",
      "s.assay.yml",
    );
    expect(await orphans((await loadSetup(path)).tables)).toBe(2);
  });
});

describe("freshness", () => {
  test.each<[string[], string, Setup?]>([
    [["2020-01-02 08:00", "9999-12-31 00:00"], "failed"],
    [["9999-12-31 00:00"], "failed"],
    [["2030-06-15 17:00", "9999-12-31 00:00"], "passed"],
    [["2030-06-16 02:00"], "passed"],
    [["2030-06-15"], "passed"],
    [["2030-06-14"], "failed"],
    [["2030-06-15"], "passed", { timeZone: "Asia/Tokyo" }],
    [["2030-06-15"], "failed", { timeZone: "Pacific/Kiritimati" }],
    [["on 15/06/2030"], "passed", { textAsTime: { at: "on %d/%m/%Y" } }],
    [["15.06.2030", "14.06.2030", "bald"], "passed"],
  ])("of 6h at 18:00 on 2030-06-15, on %j, has %s", async (times, state, setup) => {
    vi.useFakeTimers({ now: Date.parse("2030-06-15T18:00Z"), toFake: ["Date"] });
    const dataset = await bench.open(bench.csv(["at", ...times].join("\n")));
    const { results } = await runChecks(dataset, [{ type: "freshness", column: "at", maxAge: "6h" }], setup);
    expect(results[0]?.state).toBe(state);
  });
});

describe("a fault of the setup", () => {
  const schema = (type: string): Setup => ({
    checks: [{ name: "shape", type: "schema", columns: { id: type } }],
  });

  test.each<[Setup, RegExp]>([
    [{ timeZone: "Europe/Pariss", key: ["id"] }, /not a time zone/],
    [{ textAsTime: { id: "dd/mm/yyyy" }, key: ["id"] }, /not a time format/],
    [schema("intger"), /"intger", which is no type. Did you mean "integer"/],
    [schema("INT); DROP TABLE data; --"), /which is no type/],
  ])("%j stops the checks", async (setup, message) => {
    await expect(check(bench.csv("id\n1\n"), setup)).rejects.toMatchObject({
      code: "bad-setup",
      message: expect.stringMatching(message),
    });
  });

  test.each([
    ["int8", "healthy"],
    ["Long", "healthy"],
    ["DECIMAL(9, 2)", "failing"],
  ])("the type %s is none", async (type, health) => {
    expect((await check(bench.csv("id\n1\n"), schema(type))).health).toBe(health);
  });
});

test("without values, no failure quotes a cell", async () => {
  const path = bench.csv("id,kind\n1,Secret\nSecret,b\n");
  const read = { types: { id: "integer" as const } };
  await expect(profile(path, { read })).rejects.toThrow('"Secret"');
  const baseline = { grain: { partition: "kind" }, compare: { baseline: "c" } };
  for (const call of [
    () => profile(path, { read, noValues: true }),
    () => compare(path, path, { read, noValues: true }),
    () => profile(path, { ...baseline, noValues: true }),
  ]) {
    const error = await call().catch((failure: unknown) => failure);
    expect(error).toMatchObject({ code: "bad-setup" });
    expect(inspect(error, { showHidden: true })).not.toContain("Secret");
  }
});
