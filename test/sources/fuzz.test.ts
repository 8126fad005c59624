import { readFileSync } from "node:fs";
import * as arrow from "apache-arrow";
import fc from "fast-check";
import { expect, test } from "vitest";
import { isFileFault } from "../../src-main/engine/sources/source-errors.ts";
import { ReadingRoom } from "./reading-room.ts";
import { sample, withBytes } from "./sample-files.ts";

const room = new ReadingRoom();

const SEED = 1;
/** JSON is parsed by DuckDB, and each read takes far longer. */
const [ARROW_RUNS, JSON_RUNS] = [400, 30];
const MOST_MILLISECONDS = 5000;
const MOST_GROWTH_BYTES = 512 * 1024 ** 2;

const RECORDS = [...Array(6).keys()].map((id) => ({ id, tags: [id, 1], place: { city: `Town ${id}` } }));
const TEXTS = RECORDS.map(({ id }) => (id === 2 ? null : `a text too long to be inline ${id}`));
const TABLE = new arrow.Table({
  text: arrow.vectorFromArray(TEXTS, new arrow.Utf8()),
  view: arrow.vectorFromArray(TEXTS, new arrow.Utf8View()),
  word: arrow.vectorFromArray(TEXTS),
  record: arrow.vectorFromArray(RECORDS),
});

/** A byte to overwrite, by its share of the way through the file. */
const DAMAGE = fc.array(
  fc.tuple(fc.noBias(fc.nat(9999)), fc.oneof(fc.constantFrom(0, 0x40, 0x7f, 0xff), fc.noBias(fc.nat(255)))),
  { minLength: 1, maxLength: 3 },
);

test.each([
  ["a.arrows", arrow.tableToIPC(TABLE, "stream")],
  ["a.arrow", arrow.tableToIPC(TABLE, "file")],
  ["lz4.arrow", readFileSync(sample("lz4-checksums.arrow"))],
  ["a.json", Buffer.from(JSON.stringify({ rows: RECORDS }))],
  ["a.jsonl", Buffer.from(RECORDS.map((record) => JSON.stringify(record)).join("\n"))],
])(
  "damage to %s ends soon, in rows or in a refusal",
  async (name, sound) => {
    expect((await room.read(room.file(name, sound))).rowCount).toBeGreaterThan(0);
    const before = process.resourceUsage().maxRSS;
    for (const damage of fc.sample(DAMAGE, {
      seed: SEED,
      numRuns: name.includes("json") ? JSON_RUNS : ARROW_RUNS,
    })) {
      const bytes = Buffer.from(sound);
      for (const [place, byte] of damage) bytes[Math.floor((place / 10_000) * bytes.length)] = byte;
      const started = performance.now();
      const fault = await room
        .open(room.file(name, bytes))
        .then((source) => source.read(room.job))
        .then(
          () => null,
          (error: unknown) => (isFileFault(error) ? null : error),
        );
      const label = JSON.stringify(damage);
      expect(fault, label).toBeNull();
      expect(performance.now() - started, label).toBeLessThan(MOST_MILLISECONDS);
      expect((process.resourceUsage().maxRSS - before) * 1024, label).toBeLessThan(MOST_GROWTH_BYTES);
    }
  },
  120_000,
);

test("a schema that claims a billion fields is refused", async () => {
  const bytes = Buffer.from(arrow.tableToIPC(TABLE, "stream"));
  // The list of fields starts with its length, which is followed by four falling offsets.
  const words = [...Array(40).keys()].map((word) => bytes.readInt32LE(word * 4));
  const at = words.findIndex(
    (word, index) => word === 4 && words[index + 4] === 4 && (words[index + 1] ?? 0) > 99,
  );
  expect(at).toBeGreaterThan(0);
  bytes.writeInt32LE(2 ** 30, at * 4);
  await expect(room.read(room.file("a.arrows", bytes))).rejects.toThrow(/damaged/);
});

test("offsets that pass the end of their texts are refused", async () => {
  const v = arrow.vectorFromArray(["abc", "de"], new arrow.Utf8());
  const offsets = (last: number): Uint8Array => new Uint8Array(Int32Array.of(0, 3, last).buffer);
  const bytes = withBytes(arrow.tableToIPC(new arrow.Table({ v })), offsets(5), offsets(500));
  await expect(room.read(room.file("a.arrows", bytes))).rejects.toThrow(/damaged/);
});

test("a second stream in one file is not dropped in silence", async () => {
  const stream = arrow.tableToIPC(TABLE, "stream");
  await expect(room.read(room.file("a.arrows", Buffer.concat([stream, stream])))).rejects.toThrow(
    /several Arrow streams/,
  );
});

test("a stream with no end marker is read, and said to be perhaps cut", async () => {
  const stream = arrow.tableToIPC(TABLE, "stream");
  expect((await room.read(room.file("a.arrows", stream))).structure.limits).toEqual([]);
  const { rowCount, structure } = await room.read(room.file("b.arrows", stream.subarray(0, -8)));
  expect([rowCount, structure.limits]).toMatchObject([6, [{ subject: "The end of b.arrows" }]]);
});
