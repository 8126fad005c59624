import { copyFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { widenType } from "../../src-main/engine/sources/many-files/widen-type.ts";
import { ReadingRoom } from "./reading-room.ts";

const room = new ReadingRoom();

test("decimals of two widths keep both values exactly", async () => {
  await room.parquet("a.parquet", "SELECT 1.5::DECIMAL(3,1) AS price");
  await room.parquet("b.parquet", "SELECT 12345.5::DECIMAL(6,1) AS price");
  const { values, types, structure } = await room.read(room.folder);
  expect([types.price, values.price, structure.typeMismatches]).toEqual([
    "DECIMAL(6,1)",
    ["1.5", "12345.5"],
    [],
  ]);
});

test.each([
  ["INTEGER", "UINTEGER", "BIGINT"],
  ["UTINYINT", "UINTEGER", "UINTEGER"],
  ["BIGINT", "UBIGINT", "HUGEINT"],
  ["INTEGER", "DECIMAL(3,2)", "DECIMAL(12,2)"],
  ["INTEGER", "FLOAT", "DOUBLE"],
  ["DATE", "TIMESTAMP", "TIMESTAMP"],
  ["INTEGER[]", "BIGINT[]", "BIGINT[]"],
  ["BIGINT", "DOUBLE", null],
  ["DECIMAL(38,0)", "DECIMAL(3,1)", null],
  ["TIMESTAMP", "TIMESTAMP WITH TIME ZONE", null],
  ["BOOLEAN", "INTEGER", null],
])("%s and %s widen to %s", (a, b, wide) => {
  expect([widenType(a, b), widenType(b, a)]).toEqual([wide, wide]);
});

test("columns match by name, and differences name their files whatever rows are read", async () => {
  await room.parquet("1.parquet", "SELECT 1 AS id, 'x' AS note");
  await room.parquet("2.parquet", "SELECT 'y' AS NOTE, 'two' AS id");
  await room.parquet("10.parquet", "SELECT 3 AS id");
  expect((await room.read(room.folder)).values).toMatchObject({
    id: ["1", "two", "3"],
    note: ["x", "y", null],
  });
  const { structure, values } = await room.read(room.folder, {}, { files: [2] });
  expect(values).toEqual({ id: ["3"], note: [null], "#row": ["1"], "#file": ["2"] });
  expect(structure).toMatchObject({
    missingInFiles: [{ column: "note", files: [2] }],
    typeMismatches: [{ column: "id", usualType: "INTEGER", files: [{ file: 1, type: "VARCHAR" }] }],
  });
});

test("500 files of one schema are opened in a few queries and read in one scan", async () => {
  const first = await room.parquet("0.parquet", "FROM range(2)");
  for (let file = 1; file < 500; file++) copyFileSync(first, room.path(`${file}.parquet`));
  room.queries = [];
  const { relation, values } = await room.read(room.folder);
  expect(room.queries.length).toBeLessThan(6);
  expect(relation.match(/read_parquet/g)).toHaveLength(1);
  expect(values["#row"]).toEqual(Array.from({ length: 1000 }, (_, at) => String(at + 1)));
  const head = await room.read(room.folder, {}, { limit: 3 });
  expect(head).toMatchObject({ complete: false, values: { "#file": ["0", "0", "1"] } });
  expect(head.relation.match(/\.parquet/g)).toHaveLength(2);
});

test("partitions become columns, and markers are passed over", async () => {
  room.file("year=2023/city=K%C3%B6ln/month=01/a.csv", "n\n1\n");
  room.file("year=2024/city=__HIVE_DEFAULT_PARTITION__/month=12/a.csv", "n\n2\n");
  for (const name of ["_SUCCESS", ".a.csv.crc", ".hidden/b.csv", "_temporary/c.csv"])
    room.file(name, "n\n9\n");
  symlinkSync(room.folder, room.path("year=2024/loop"));
  const { values, types, structure, source } = await room.read(room.folder);
  expect(values).toMatchObject({
    n: ["1", "2"],
    year: ["2023", "2024"],
    city: ["Köln", null],
    month: ["01", "12"],
  });
  expect([types.year, structure.limits]).toEqual(["BIGINT", []]);
  const portable = await room.job.all(`SELECT year FROM ${source.portableSql ?? ""} ORDER BY 1`);
  expect(portable).toEqual([{ year: 2023 }, { year: 2024 }]);
});

test("a file that is not read is named", async () => {
  await room.parquet("a.parquet", "SELECT 1 AS n");
  room.file("b.parquet", "PAR1 and no more");
  await room.parquet("c.parquet", "SELECT 3 AS n");
  room.file("notes.txt", "Exported on Monday");
  const { values, structure } = await room.read(room.folder);
  expect(values).toMatchObject({ n: ["1", "3"], "#file": ["0", "2"] });
  expect(structure.limits.map(({ subject }) => subject)).toEqual(["b.parquet", "notes.txt"]);
});

test("a file that fails only past its first rows is named too", async () => {
  room.file("a.json", '[{"n":1}]');
  room.file("b.json", `[${'{"n":2},'.repeat(9000)}{"n":`);
  const { values, structure } = await room.read(room.folder);
  expect([values.n, structure.limits.map(({ subject }) => subject)]).toEqual([["1"], ["b.json"]]);
});

test("text files are numbered through, each in its own dialect", async () => {
  room.file("a.csv", "a,b\n1,2\n3,4\n");
  room.file("notes.txt", "Exported on Monday, by hand, from the old system");
  room.file("b.csv", "b;a\n6;5\n7\n10;9\n");
  const outer = room.job;
  room.job = outer.within();
  const { values, malformed, source } = await room.read(join(room.folder, "*.csv"));
  expect(values).toMatchObject({ a: ["1", "3", "5", null, "9"], b: ["2", "4", "6", "7", "10"] });
  expect(await room.job.all(`SELECT "#row", line FROM ${malformed ?? ""}`)).toEqual([{ "#row": 4, line: 3 }]);
  expect(source.description.read.notes).toEqual(["b.csv was read another way. Separator: Semicolon."]);
  await room.job.scratch.close();
  room.job = outer;
  expect(await room.tableCount()).toBe(0);
  expect(await room.read(room.folder, {}, { limit: 2 })).toMatchObject({
    rowCount: 2,
    complete: false,
    structure: { limits: [{ subject: "notes.txt" }] },
  });
});

test("JSON files that differ only in what their values happen to be do not mismatch", async () => {
  room.file("a.jsonl", '{"n":1,"ok":null}\n');
  room.file("b.jsonl", '{"n":1.5,"ok":true}\n');
  const { types, structure } = await room.read(room.folder);
  expect([types, structure.typeMismatches]).toEqual([{ n: "DOUBLE", ok: "BOOLEAN" }, []]);
});

test.each([
  ["Delta", "_delta_log/0.json"],
  ["Iceberg", "metadata/v1.metadata.json"],
])("a %s table is refused", async (kind, marker) => {
  room.file(`sales/${marker}`, "{}");
  await room.parquet("sales/data/a.parquet", "SELECT 1");
  for (const location of ["", "sales", "sales/data", "**/*.parquet"]) {
    await expect(room.open(join(room.folder, location))).rejects.toThrow(
      new RegExp(`${kind} table.*superseded`),
    );
  }
});

test.each(["a*.parquet", "a[1].parquet", "it's a?.parquet"])(
  "the path %s is taken literally",
  async (name) => {
    for (const other of ["a1.parquet", "it's a1.parquet"]) await room.parquet(other, "SELECT 0 AS n");
    expect((await room.read(await room.parquet(name, "SELECT 1 AS n"))).values.n).toEqual(["1"]);
  },
);

test("the fingerprint follows the files", async () => {
  room.file("data/a.csv", "n\n1\n");
  const source = await room.open(room.path("data"));
  expect(await source.currentFingerprint()).toBe(source.description.fingerprint);
  room.file("data/b.csv", "n\n2\n");
  expect(await source.currentFingerprint()).not.toBe(source.description.fingerprint);
  rmSync(room.path("data"), { recursive: true });
  expect(await source.currentFingerprint()).toBeNull();
});

test("small text files of one layout load in one query, each row with its file and number", async () => {
  for (let part = 0; part < 40; part++) {
    const text = ["n,note", `${2 * part},"a\nb"`, `${2 * part + 1},`, ""].join(part % 2 ? "\r\n" : "\n");
    room.file(`parts/${part}.csv${part === 7 ? ".gz" : ""}`, part === 7 ? gzipSync(text) : text);
  }
  const { values } = await room.read(join(room.folder, "parts"));
  const rows = [...Array(80).keys()];
  expect(values).toEqual({
    n: rows.map(String),
    note: rows.map((row) => (row % 2 ? null : "a\nb")),
    "#row": rows.map((row) => String(row + 1)),
    "#file": rows.map((row) => String(row >> 1)),
  });
  expect(room.queries.filter((sql) => sql.includes("read_csv"))).toHaveLength(1);
});

test.each([
  ["a totals row", "Total,400\n", 0, "totals"],
  ["a row of separators only", ",\n", 0, null],
  ["a late malformed row", "x,1,2\n", 1, "malformed"],
] as const)(
  "one file with %s among plain ones is read as it would be alone",
  async (_name, ending, extra, kept) => {
    for (let part = 0; part < 30; part++)
      room.file(`parts/${part}.csv`, `name,n\n${"a,1\n".repeat(400)}${part === 27 ? ending : ""}`);
    const read = await room.read(join(room.folder, "parts"));
    expect(read.rowCount).toBe(30 * 400 + extra);
    expect(read.values["#file"]?.filter((file) => file === "27")).toHaveLength(400 + extra);
    expect((["totals", "malformed"] as const).find((table) => read[table] !== null) ?? null).toBe(kept);
  },
);
