import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { PassThrough } from "node:stream";
import { text } from "node:stream/consumers";
import { tableFromIPC } from "apache-arrow";
import { afterAll, expect, test } from "vitest";
import { Database } from "../../src-main/engine/db/database.ts";
import { Job } from "../../src-main/engine/db/job.ts";
import { quotePath } from "../../src-main/engine/db/quote.ts";
import { writeRows } from "../../src-main/engine/rows/export/write-rows.ts";
import type { RowsExported } from "../../src-shared/schema/rows.ts";
import { folderWith } from "../store/folder-with.ts";

const job = new Job(await Database.open());
afterAll(() => job.database.close());

async function exported(query: string, name: string): Promise<RowsExported & { path: string; text: string }> {
  const path = join(folderWith({}), name);
  const counts = await writeRows(
    job,
    { query, columns: await job.describe(`(${query})`) },
    { path, replace: false },
  );
  return { ...counts, path, text: readFileSync(path, "utf8") };
}

test("CSV guards formulas, and leaves numbers, empty text and missing values alone", async () => {
  const query = `FROM (VALUES ('=1+1', -5.5::DOUBLE), ('@a', '-inf'), (' +b', NULL), ('-1+2', 1), ('-7', 2), ('', 3), (NULL, 4))
    AS t("=h", n)`;
  expect(await exported(query, "it's [1].csv")).toMatchObject({
    rows: 7,
    guardedCells: 6,
    text: `'=h,n\n'=1+1,-5.5\n'@a,'-inf\n' +b,\n'-1+2,1.0\n-7,2.0\n"",3.0\n,4.0\n`,
  });
});

test("CSV guards what would start a cell where the separator is a semicolon or a tab", async () => {
  const query = `FROM (VALUES ('x;=1+1'), ('x; @a;-5;+b'), ('x;"=1'), (e'x\\t=1'), (e'x\\n=1'), ('=1;=2'), ('1;-2;a=b'))
    AS t("h;=1")`;
  expect(await exported(query, "a.csv")).toMatchObject({
    guardedCells: 7,
    text: `h;'=1\nx;'=1+1\nx;' @a;-5;'+b\n"x;'""=1"\nx\t'=1\n"x\n'=1"\n'=1;'=2\n1;-2;a=b\n`,
  });
});

test.each([
  ["a.csv", '\uFEFF"a,b"\né\n'],
  ["a.jsonl", '{"a,b":"é"}\n'],
])("a byte order mark goes before CSV alone: %s", async (name, expected) => {
  const [query, path] = [`SELECT 'é' AS "a,b"`, join(folderWith({}), name)];
  const columns = await job.describe(`(${query})`);
  await writeRows(job, { query, columns }, { path, replace: false, byteOrderMark: true });
  expect(readFileSync(path, "utf8")).toBe(expected);
});

test("JSON Lines is valid JSON that loses no digit", async () => {
  const { text } = await exported(
    `SELECT 9223372036854775807 AS big, 7::BIGINT AS "q""x'", 'nan'::DOUBLE AS nan, '-inf'::FLOAT AS low, NULL::DOUBLE AS gap,
       1.50 AS short, 12345678901234567890.5 AS long, TIMESTAMPTZ '2024-06-01 00:30:00+02' AS "at",
       [{ x: 'nan'::DOUBLE, y: 'a "NaN"' }] AS list, '=1' AS cell`,
    "a.JSONL",
  );
  expect(JSON.parse(text)).toEqual({
    big: "9223372036854775807",
    "q\"x'": 7,
    nan: "NaN",
    low: "-Infinity",
    gap: null,
    short: 1.5,
    long: "12345678901234567890.5",
    at: "2024-05-31T22:30:00Z",
    list: [{ x: "NaN", y: 'a "NaN"' }],
    cell: "=1",
  });
});

test("Parquet keeps 128-bit integers exact", async () => {
  const most = String(2n ** 127n - 1n);
  const { path } = await exported(
    `SELECT 70000000000000000001::HUGEINT AS a, ${most}::HUGEINT AS b`,
    "a.parquet",
  );
  expect(await job.one(`SELECT a::VARCHAR AS a, b FROM ${quotePath(path)}`)).toEqual({
    a: "70000000000000000001",
    b: most,
  });
});

test("Arrow keeps types, nulls and order over many batches", async () => {
  const { path, rows } = await exported(
    `SELECT i, nullif(i % 3, 0)::VARCHAR AS word, i % 2 = 0 AS even, (-i)::DECIMAL(20, 2) AS owed, [i, NULL] AS list,
       make_timestamp_ns(1700000000000000000 + i) AS "at" FROM range(5000) AS t(i) ORDER BY i DESC`,
    "a.arrow",
  );
  const table = tableFromIPC(readFileSync(path));
  const cell = (name: string, row: number): unknown => table.getChild(name)?.get(row);
  expect([rows, table.numRows]).toEqual([5000, 5000]);
  expect([cell("i", 0), cell("i", 4999), cell("word", 0), cell("word", 1)]).toEqual([4999n, 0n, "1", null]);
  expect([cell("even", 0), cell("even", 1), String(cell("owed", 0))]).toEqual([false, true, "-499900"]);
  expect(Array.from(cell("list", 4000) as Iterable<unknown>)).toEqual([999n, null]);
  expect((table.getChild("at")?.data[0]?.values as BigInt64Array)[0]).toBe(1700000000000004999n);
});

test.each(["csv", "jsonl", "parquet", "arrow"])("%s takes every type, and no rows", async (extension) => {
  expect((await exported("FROM test_all_types()", `a.${extension}`)).rows).toBe(3);
  expect((await exported("SELECT 1 AS a WHERE false", `a.${extension}`)).rows).toBe(0);
});

test("a stream gets every row in order", async () => {
  const query = "SELECT i FROM range(300000) AS t(i) ORDER BY i DESC";
  const stream = new PassThrough();
  const received = text(stream);
  await writeRows(job, { query, columns: await job.describe(`(${query})`) }, { stream });
  stream.end();
  expect(await received).toBe(
    `i\n${Array.from({ length: 300_000 }, (_, at) => `${299_999 - at}\n`).join("")}`,
  );
});

test("a cancelled export leaves no file", async () => {
  const path = join(folderWith({}), "a.csv");
  const rows = { query: "SELECT 1 AS a", columns: await job.describe("(SELECT 1 AS a)") };
  const writing = writeRows(new Job(job.database, { signal: AbortSignal.abort() }), rows, {
    path,
    replace: false,
  });
  await expect(writing).rejects.toMatchObject({ code: "cancelled" });
  expect(readdirSync(dirname(path))).toEqual([]);
});

test("refuses a name that promises another format", async () => {
  await expect(exported("SELECT 1 AS a", "a.xls")).rejects.toThrow("cannot be written as .xls");
});
