import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { quoteText } from "../../src-main/engine/db/quote.ts";
import { ReadingRoom } from "./reading-room.ts";

const room = new ReadingRoom();

test("Parquet is queried where it lies, with structs by field", async () => {
  const path = await room.parquet(
    "a.parquet",
    "SELECT {city: 'Bonn', spot: {lat: 50}} AS address, [1] AS list",
  );
  const { source, loaded, types } = await room.read(path);
  expect([source.loads, loaded, await room.tableCount()]).toEqual([false, false, 0]);
  expect(types).toEqual({ "address.city": "VARCHAR", "address.spot.lat": "INTEGER", list: "INTEGER[]" });
  expect(await room.job.all(`SELECT "address.spot.lat" AS lat FROM ${source.portableSql ?? ""}`)).toEqual([
    { lat: 50 },
  ]);
});

test("columns named like DuckDB's own, and a folder named like a partition, change nothing", async () => {
  const query = 'SELECT 7 AS file_row_number, 8 AS file_index, 9 AS "#row" FROM range(2)';
  const paths = [
    await room.parquet("year=1/a.parquet", query),
    await room.parquet("year=1/b.parquet", query),
  ];
  expect((await room.read(paths)).values).toEqual({
    file_row_number: ["7", "7", "7", "7"],
    file_index: ["8", "8", "8", "8"],
    "#row_2": ["9", "9", "9", "9"],
    "#row": ["1", "2", "3", "4"],
    "#file": ["0", "0", "1", "1"],
  });
});

test("names that repeat in the footer are all kept", async () => {
  const written = readFileSync(await room.parquet("a.parquet", "SELECT 1 AS name, 2 AS qqqq"), "latin1");
  const { values, structure } = await room.read(
    room.file("b.parquet", Buffer.from(written.replaceAll("qqqq", "NAME"), "latin1")),
  );
  expect(values).toMatchObject({ name: ["1"], NAME_2: ["2"] });
  expect(structure.repeatedNames).toEqual([["name", "NAME_2"]]);
});

test("footers give exact nulls and extremes across files, or none", async () => {
  await room.parquet(
    "k=9/a.parquet",
    "FROM (VALUES (9, 'b', repeat('x', 999)), (NULL, 'c', 'a')) t(n, s, long)",
  );
  await room.parquet("k=10/b.parquet", "SELECT 10::BIGINT AS n, 'a' AS long, 'inf'::DOUBLE AS d");
  const source = await room.open(room.folder);
  expect(await source.footers?.(room.job)).toMatchObject([
    { name: "n", missing: 1, min: "9", max: "10" },
    { name: "s", missing: 1, min: "b", max: "c" },
    { name: "long", missing: 0, max: null },
    { name: "d", missing: 2, max: null },
    { name: "k", missing: 0, min: "9", max: "10" },
  ]);
  expect((await source.footers?.(room.job, [1]))?.[0]).toEqual({
    name: "n",
    missing: 0,
    min: "10",
    max: "10",
  });
});

const reference = process.env.ASSAY_REFERENCE_DATA;

test.runIf(reference)("each of Apache Parquet's test files has its footer's row count", async () => {
  const folder = join(reference ?? "", "parquet-testing");
  for (const path of readdirSync(folder).map((name) => join(folder, name))) {
    const footer = await room.job.one<{ n: number }>(
      `SELECT num_rows AS n FROM parquet_file_metadata(${quoteText(path)})`,
    );
    expect((await room.read(path)).values["#row"], path).toHaveLength(footer.n);
  }
});
