import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { ReadingRoom, type ReadTable } from "./reading-room.ts";

const room = new ReadingRoom();
const json = (text: string): Promise<ReadTable> => room.read(room.file("data.json", text));

test("a key first seen after 21,000 records is a column", async () => {
  const { rowCount, values } = await room.read(
    room.file("late.jsonl", `${'{"a":1}\n'.repeat(21_000)}{"a":1,"b":2}\n`),
  );
  expect(rowCount).toBe(21_001);
  expect(values.b?.filter((value) => value !== null)).toEqual(["2"]);
});

test.each([
  ["9223372036854775807", "-9223372036854775808", "BIGINT"],
  ["70000000000000000001", "70000000000000000002", "HUGEINT"],
  ["1".repeat(45), "2", "VARCHAR"],
  ["9007199254740993", "0.5", "VARCHAR"],
  ["0.25", "1e+300", "DOUBLE"],
])("%s and %s stay exact", async (first, second, type) => {
  const { types, values } = await json(`[{"n":${first}},{"n":${second}}]`);
  expect([types.n, values.n]).toEqual([type, [first, second]]);
});

test("a key with mixed kinds loses no value", async () => {
  const { columns, values } = await json(
    '[{"v":1},{"v":"one"},{"v":true},{"v":{"a":2}},{"v":[3]},{"v":null}]',
  );
  expect(values.v).toEqual(["1", "one", "true", '{"a":2}', "[3]", null]);
  expect(columns[0]?.mixedKinds).toEqual(["boolean", "list", "number", "object", "text"]);
});

test("nested objects are read by field, and lists stay lists", async () => {
  const { types, values } = await json(
    '[{"address":{"city":"Bonn"},"tags":["a","b"]},{"address":null,"tags":[]}]',
  );
  expect(types).toEqual({ "address.city": "VARCHAR", tags: "VARCHAR[]" });
  expect(values["address.city"]).toEqual(["Bonn", null]);
});

test("keys keep their order and spelling, whatever they hold", async () => {
  const { values, structure } = await json(
    '[{"z":1,"2020":2,"a/b~":3,"*":4,"":5,"q\\":x":6,"Z":7,"__proto__":8,"a.b":9,"a":{"b":10}}]',
  );
  const names = ["z", "2020", "a/b~", "*", "column_5", 'q":x', "Z_2", "__proto__", "a.b", "a.b_2"];
  expect(names.map((name) => values[name]?.[0])).toEqual(names.map((_, at) => String(at + 1)));
  expect(structure.repeatedNames).toEqual([
    ["z", "Z_2"],
    ["a.b", "a.b_2"],
  ]);
});

test("a line that does not parse is a malformed row with its line and text", async () => {
  const path = room.file("log.jsonl", 'oops\n{"a":1}\n\n{"a":\r\n  {"a":3}\n7\n{"a":4,"a":5}\n{"a":6');
  const { values, malformed } = await room.read(path);
  expect(values.a).toEqual([null, "1", null, "3", null, "4", null]);
  const rows = await room.job.all(`SELECT "#row", line, text FROM ${malformed ?? ""} ORDER BY 1`);
  expect(rows.map(Object.values)).toEqual([
    [1, 1, "oops"],
    [3, 4, '{"a":'],
    [5, 6, "7"],
    [6, 7, '{"a":4,"a":5}'],
    [7, 8, '{"a":6'],
  ]);
});

test.each([
  ["an array on one line", '[{"a":1},{"a":2}]'],
  ["an array of one record a line", '[\n{"a":1},\n{"a":2}\n]'],
  ["lines", '{"a":1}\r\n{"a":2}\r\n'],
  ["objects one after another", '{\n  "a": 1\n}\n{\n  "a": 2\n}\n'],
  ["a wrapper", '{"count":2,"ids":[1,2],"data":[\n{"a":1},\n{"a":2}\n]}'],
  ["a wrapper in a wrapper", '{"response":{"docs":[{"a":1},{"a":2}]}}'],
  ["a byte order mark", '\uFEFF[{"a":1},{"a":2}]'],
])("%s gives the same table", async (_name, text) => {
  expect((await json(text)).values).toEqual({ a: ["1", "2"], "#row": ["1", "2"], "#file": ["0", "0"] });
});

test("an object with several arrays of records asks which", async () => {
  const path = room.file("graph.json", '{"nodes":[{"id":1}],"links":[{"to":2}]}');
  await expect(room.open(path)).rejects.toThrow('"nodes" and "links"');
  expect((await room.read(path, { table: "links" })).values.to).toEqual(["2"]);
});

test("the head of a compressed file is read without a false malformed row", async () => {
  const lines = Array.from({ length: 60_000 }, (_, at) => `{"n":${at}}\n`);
  const path = room.file("big.jsonl.gz", gzipSync(lines.join("")));
  expect(await room.read(path, {}, { limit: 25_000 })).toMatchObject({
    rowCount: 25_000,
    complete: false,
    malformed: null,
  });
  expect(await room.read(path, {}, { limit: 60_000 })).toMatchObject({ rowCount: 60_000, complete: true });
});

test("rows keep their order, and a late fault its line, in a file that is read in parallel", async () => {
  const lines = Array.from({ length: 300_000 }, (_, at) => `{"n":${at + 1},"pad":"${"x".repeat(100)}"}\n`);
  const source = await room.open(room.file("long.jsonl", `${lines.join("")}\noops\n`));
  const { relation, malformed } = await source.read(room.job);
  expect(await room.job.one(`SELECT count(*) AS n FROM ${relation} WHERE n = "#row"`)).toEqual({
    n: 300_000,
  });
  expect(await room.job.all(`SELECT "#row", line FROM ${malformed ?? ""}`)).toEqual([
    { "#row": 300_001, line: 300_002 },
  ]);
});
