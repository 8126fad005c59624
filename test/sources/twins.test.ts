import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import * as arrow from "apache-arrow";
import { expect, test } from "vitest";
import writeExcelFile from "write-excel-file/node";
import { quoteText } from "../../src-main/engine/db/quote.ts";
import { Dataset } from "../../src-main/engine/dataset/dataset.ts";
import { ReadingRoom } from "./reading-room.ts";

const room = new ReadingRoom();

const RECORDS = [
  { id: 1, city: "Köln", price: 1.5, paid: true, day: "2024-01-31" },
  { id: 2, city: 'The "Hague", NL', price: null, paid: false, day: "2024-02-29" },
  { id: 3, city: null, price: 2.25, paid: true, day: null },
  { id: 3, city: null, price: 2.25, paid: true, day: null },
];
const LINES = RECORDS.map((record) => `${JSON.stringify(record)}\n`).join("");
const TYPED = "{id: 'BIGINT', city: 'VARCHAR', price: 'DOUBLE', paid: 'BOOLEAN', day: 'DATE'}";

function query(): string {
  return `FROM read_json(${quoteText(room.file("seed.jsonl", LINES))}, columns = ${TYPED})`;
}

async function copied(name: string, options: string): Promise<string> {
  await room.job.run(`COPY (${query()}) TO ${quoteText(room.path(name))} (${options})`);
  return room.path(name);
}

function arrowBytes(kind: "file" | "stream"): Uint8Array {
  const column = (type: arrow.DataType, value: (record: (typeof RECORDS)[number]) => unknown): arrow.Vector =>
    arrow.vectorFromArray(RECORDS.map(value), type);
  const table = new arrow.Table({
    id: column(new arrow.Int64(), ({ id }) => BigInt(id)),
    city: column(new arrow.Utf8(), ({ city }) => city),
    price: column(new arrow.Float64(), ({ price }) => price),
    paid: column(new arrow.Bool(), ({ paid }) => paid),
    day: column(new arrow.DateDay(), ({ day }) => (day === null ? null : new Date(day))),
  });
  return arrow.tableToIPC(table, kind);
}

async function workbook(name: string): Promise<string> {
  const rows = RECORDS.map(({ id, city, price, paid, day }) => [
    id,
    city,
    price,
    paid,
    day === null ? null : new Date(day),
  ]);
  await writeExcelFile([["id", "city", "price", "paid", "day"], ...rows], {
    dateFormat: "dd/mm/yyyy",
  }).toFile(room.path(name));
  return room.path(name);
}

async function database(name: string): Promise<string> {
  await room.job.run(`
    ATTACH ${quoteText(room.path(name))} AS made;
    CREATE TABLE made.archive (n INTEGER);
    CREATE TABLE made.orders AS ${query()};
    DETACH made`);
  return room.path(name);
}

const TWINS: Record<string, (name: string) => string | Promise<string>> = {
  "data.CSV": (name) => copied(name, "FORMAT csv"),
  "data.csv.zst": (name) => copied(name, "FORMAT csv, COMPRESSION zstd"),
  "data.JSON": (name) => room.file(name, JSON.stringify(RECORDS, null, 2)),
  "data.ndjson": (name) => room.file(name, LINES),
  "data.jsonl.GZ": (name) => room.file(name, gzipSync(LINES)),
  "data.json.zst": (name) => copied(name, "FORMAT json, ARRAY, COMPRESSION zstd"),
  "utf-16.json": (name) => room.file(name, Buffer.from(`\uFEFF${JSON.stringify(RECORDS)}`, "utf16le")),
  "json-lines.log": (name) => room.file(name, LINES),
  "packed-json": (name) => room.file(name, gzipSync(JSON.stringify({ orders: RECORDS }))),
  "data.XLSX": workbook,
  "workbook-misnamed.csv": workbook,
  "data.feather": (name) => room.file(name, arrowBytes("file")),
  "arrow-stream": (name) => room.file(name, arrowBytes("stream")),
  "parquet-part": (name) => copied(name, "FORMAT parquet"),
  "data.duckdb": database,
  "duckdb.db": database,
};

async function measured(path: string): Promise<unknown> {
  const dataset = await Dataset.open([path]);
  const { columns, findings } = await dataset.run({}).finally(() => dataset.close());
  return { columns: columns.map((column) => ({ ...column, read: null })), findings };
}

test.each(Object.entries(TWINS))("%s gives the report of its Parquet twin", async (name, write) => {
  expect(await measured(await write(name))).toEqual(
    await measured(await copied("clean.parquet", "FORMAT parquet")),
  );
});

test("a DuckDB file is left unchanged and unlocked, and its tables are named", async () => {
  const path = await database("shop.duckdb");
  const before = readFileSync(path);
  const [orders, archive] = await Promise.all([room.read(path), room.read(path, { table: "archive" })]);
  expect(orders.source.description.read).toMatchObject({ table: "orders", tables: ["archive", "orders"] });
  expect([orders.rowCount, archive.rowCount]).toEqual([4, 0]);
  expect(await room.job.all(`FROM ${orders.source.portableSql ?? ""}`)).toHaveLength(4);
  expect(readFileSync(path).equals(before)).toBe(true);
  await expect(room.job.run(`ATTACH ${quoteText(path)} AS writable`)).resolves.toBe(0);
});
