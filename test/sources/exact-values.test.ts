import { readFileSync } from "node:fs";
import * as arrow from "apache-arrow";
import { expect, test } from "vitest";
import { ReadingRoom } from "./reading-room.ts";
import { sample } from "./sample-files.ts";

const room = new ReadingRoom();

test("LZ4 with block checksums, as Polars writes it", async () => {
  expect((await room.read(sample("lz4-checksums.arrow"))).values.v).toEqual(["1", "2", "3"]);
});

test.each(["snappy", "gzip", "zstd", "lz4", "brotli"])(
  "decimals of 50 digits stay exact under %s",
  async (codec) => {
    const v = [String(10n ** 49n + 1n), "-0.00000000000000000001", null, "12.5", "0"];
    const path = sample(`wide-${codec}.parquet`);
    expect((await room.read(path)).values).toMatchObject({ n: ["0", "1", "2", "3", "4"], v, "s.v": v });
    expect((await room.read(path, {}, { limit: 2 })).values.v).toEqual(v.slice(0, 2));
  },
);

test("wide decimals in a list are said to be rounded", async () => {
  const { structure } = await room.read(sample("wide-list.parquet"));
  expect(structure.limits).toMatchObject([{ subject: 'The decimals in "v"' }]);
});

test("INT96 times keep their nanoseconds or their far years, and say when they cannot keep both", async () => {
  const fine = await room.read(sample("int96-fine.parquet"));
  expect(fine.values.v).toEqual(["1970-01-01 00:00:00.000000001", "1970-01-01 00:00:00.000000002", null]);
  const far = await room.read(sample("int96-far.parquet"));
  expect(far.values.v).toEqual(["9999-12-31 00:00:00"]);
  expect([...fine.structure.limits, ...far.structure.limits]).toEqual([]);
  const both = await room.read(sample("int96-both.parquet"));
  expect(both.values.v).toEqual(["9999-12-31 00:00:00"]);
  expect(both.structure.limits.map(({ subject }) => subject)).toContain('The nanoseconds of "w"');
});

test.each([0, 2, 40])("a footer that claims %i rows does not outrank its row groups", async (claimed) => {
  const bytes = readFileSync(await room.parquet("sound.parquet", "SELECT 'a' AS v FROM range(6)"));
  // In Thrift: the next field as a 64-bit number, twice 6, and then the list of one row group.
  bytes[bytes.indexOf(Uint8Array.of(0x16, 12, 0x19, 0x1c), bytes.indexOf("duckdb_schema")) + 1] = claimed * 2;
  const path = room.file("wrong.parquet", bytes);
  expect(await room.job.one(`SELECT num_rows FROM parquet_file_metadata('${path}')`)).toEqual({
    num_rows: claimed,
  });
  const { rowCount, relation } = await room.read(path);
  expect([rowCount, await room.job.one(`SELECT count(*) AS n FROM ${relation}`)]).toEqual([6, { n: 6 }]);
});

function counts(name: string, type: arrow.Duration | arrow.Int64, count: bigint): string {
  const v = arrow.makeVector(arrow.makeData({ type: type as arrow.Duration, data: BigInt64Array.of(count) }));
  return room.file(name, arrow.tableToIPC(new arrow.Table({ v }), "file"));
}

test("durations of several files are counted in the finest unit", async () => {
  const { values, source } = await room.read([
    counts("s.arrow", new arrow.DurationSecond(), 10n ** 12n),
    counts("ns.arrow", new arrow.DurationNanosecond(), 5n),
  ]);
  expect(values.v).toEqual([String(10n ** 21n), "5"]);
  expect(source.description.read.notes.join()).toMatch(/in seconds.*in nanoseconds/);
});

test("so are those that Arrow wrote to Parquet, whose footers then state no extremes", async () => {
  const { values, source } = await room.read([sample("seconds.parquet"), sample("milliseconds.parquet")]);
  expect(values.v).toEqual(["2000", "1500"]);
  expect(await source.footers?.(room.job)).toMatchObject([{ min: null, max: null }]);
});

test("a duration beside a plain number is a mismatch", async () => {
  const { structure } = await room.read([
    counts("s.arrow", new arrow.DurationSecond(), 1n),
    counts("n.arrow", new arrow.Int64(), 1n),
  ]);
  expect(structure.typeMismatches).toEqual([
    { column: "v", usualType: "BIGINT (seconds)", files: [{ file: 1, type: "BIGINT" }] },
  ]);
});

test.each([
  ["int128.arrow", "128-bit integers"],
  ["list-view.arrow", "list views"],
  ["run-end.arrow", "run-end encoding"],
])("%s is refused by the name of its feature", async (name, feature) => {
  await expect(room.read(sample(name))).rejects.toThrow(
    `uses ${feature} in the field "v", which Assay does not read`,
  );
});

test.each([
  ['{"v":0.123456789012345678}', true],
  ['{"v":0.10000000000000000001}', true],
  ['[{"v":1},{"v":-123456789.123456789}]', true],
  ['{"rows":[{"v":1},{"v":12345678901234567.8}]}', true],
  ['{"v":0.00012345678901234567}', false],
  ['{"v":1.50000000000000000000}', false],
  ['{"v":123456789012345678901}', false],
  ['{"v":"a \\" 0.123456789012345678"}', false],
])("that JSON's %s loses digits is told: %s", async (text, isTold) => {
  const { structure } = await room.read(room.file("a.json", text));
  expect(structure.limits.map(({ subject }) => subject)).toEqual(
    isTold ? ["Fractions of more than 17 digits"] : [],
  );
});

test("a file that is not read is named once", async () => {
  room.file("a.csv", "n\n1\n");
  room.file("c.csv", "");
  expect((await room.read(room.folder)).structure.limits).toMatchObject([
    { subject: "c.csv", reason: "it is empty. Check the export that wrote it." },
  ]);
});
