import * as arrow from "apache-arrow";
import { compressFrameSync } from "lz4-napi";
import { expect, test } from "vitest";
import { ReadingRoom } from "./reading-room.ts";

const room = new ReadingRoom();

function arrowFile(columns: Record<string, arrow.Vector>): string {
  return room.file("data.arrow", arrow.tableToIPC(new arrow.Table(columns), "file"));
}

test("nanoseconds, 64-bit integers and decimals stay exact", async () => {
  const nanoseconds = new arrow.Timestamp(arrow.TimeUnit.NANOSECOND);
  const minusFive = Uint32Array.of(2 ** 32 - 5, 2 ** 32 - 1, 2 ** 32 - 1, 2 ** 32 - 1);
  const { values, types } = await room.read(
    arrowFile({
      at: arrow.makeVector(
        arrow.makeData({ type: nanoseconds, data: BigInt64Array.of(86_400_000_000_001n) }),
      ),
      big: arrow.makeVector(BigUint64Array.of(2n ** 64n - 1n)),
      price: arrow.makeVector(arrow.makeData({ type: new arrow.Decimal(2, 9), data: minusFive, length: 1 })),
    }),
  );
  expect(types).toEqual({ at: "TIMESTAMP_NS", big: "UBIGINT", price: "DECIMAL(9,2)" });
  expect(values).toMatchObject({
    at: ["1970-01-02 00:00:00.000000001"],
    big: ["18446744073709551615"],
    price: ["-0.05"],
  });
});

test("structs, lists and dictionaries are right all through a long batch", async () => {
  const rows = [...Array(40_000).keys()];
  const list = new arrow.List(new arrow.Field("item", new arrow.Int32(), true));
  const struct = new arrow.Struct([new arrow.Field("city", new arrow.Utf8(), true)]);
  const { values } = await room.read(
    arrowFile({
      address: arrow.vectorFromArray(
        rows.map((n) => (n % 3 === 0 ? null : { city: `c${n}` })),
        struct,
      ),
      sizes: arrow.vectorFromArray(
        rows.map((n) => (n % 5 === 0 ? null : [n, -n])),
        list,
      ),
      word: arrow.vectorFromArray(rows.map((n) => (n % 7 === 0 ? null : `w${n % 4}`))),
      flag: arrow.vectorFromArray(rows.map((n) => n % 11 === 0)),
    }),
  );
  expect(values["address.city"]).toEqual(rows.map((n) => (n % 3 === 0 ? null : `c${n}`)));
  expect(values.sizes).toEqual(rows.map((n) => (n % 5 === 0 ? null : `[${n}, ${-n}]`)));
  expect(values.word).toEqual(rows.map((n) => (n % 7 === 0 ? null : `w${n % 4}`)));
  expect(values.flag).toEqual(rows.map((n) => String(n % 11 === 0)));
});

test("Feather compressed with LZ4 is read", async () => {
  const table = arrow.tableFromArrays({ n: Int32Array.from({ length: 5000 }, (_, at) => at % 10) });
  arrow.compressionRegistry.set(arrow.CompressionType.LZ4_FRAME, {
    encode: (bytes) => compressFrameSync(Buffer.from(bytes)),
  });
  const bytes = arrow.tableToIPC(table, "file", arrow.CompressionType.LZ4_FRAME);
  expect(bytes.length).toBeLessThan(5000);
  const { values } = await room.read(room.file("data.feather", bytes));
  expect(values.n).toEqual(Array.from({ length: 5000 }, (_, at) => String(at % 10)));
});

test.each([new arrow.Utf8(), new arrow.LargeUtf8(), new arrow.Utf8View()])(
  "%s of every length is read as written",
  async (type) => {
    const texts = Array.from({ length: 20_000 }, (_, n) =>
      n % 9 === 0 ? null : `${"é😀a".repeat(n % 5)}${n % 4 ? n : ""}`,
    );
    const { values } = await room.read(arrowFile({ text: arrow.vectorFromArray(texts, type) }));
    expect(values.text).toEqual(texts);
  },
);

test.each([
  ["is not UTF-8", [0x61, 0xff, 0x62], ["a\uFFFD", "b"]],
  ["is cut inside a character", [0x61, 0xc3, 0xa9], ["a\uFFFD", "\uFFFD"]],
])("text that %s shows as garbled", async (_name, bytes, expected) => {
  const buffers = { data: Uint8Array.from(bytes), valueOffsets: Int32Array.of(0, 2, 3) };
  const text = arrow.makeVector(arrow.makeData({ type: new arrow.Utf8(), length: 2, ...buffers }));
  expect((await room.read(arrowFile({ text }))).values.text).toEqual(expected);
});

test("times inside a map or a list of structs keep their nanoseconds", async () => {
  const counts = BigInt64Array.of(1_700_000_000_000_000_001n, 1_700_000_000_000_000_002n);
  const at = arrow.makeData({ type: new arrow.Timestamp(arrow.TimeUnit.NANOSECOND), data: counts });
  const keys = arrow.vectorFromArray(["k", "k"], new arrow.Utf8()).data[0]!;
  const entry = new arrow.Struct<{ key: arrow.Utf8; value: arrow.Timestamp }>([
    new arrow.Field("key", keys.type),
    new arrow.Field("value", at.type),
  ]);
  const child = arrow.makeData({ type: entry, length: 2, children: [keys, at] });
  const parts = { length: 2, valueOffsets: Int32Array.of(0, 1, 2), child };
  const field = new arrow.Field("entries", entry);
  const { values } = await room.read(
    arrowFile({
      map: arrow.makeVector(arrow.makeData({ type: new arrow.Map_(field), ...parts })),
      list: arrow.makeVector(arrow.makeData({ type: new arrow.List(field), ...parts })),
    }),
  );
  expect(values.map).toEqual([...counts].map((count) => `{"k":"${count}"}`));
  expect(values.list).toEqual([...counts].map((count) => expect.stringContaining(`"${count}"`) as string));
});
