import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import * as arrow from "apache-arrow";
import { compressFrameSync } from "lz4-napi";
import { expect, test } from "vitest";
import { verifyPages } from "../../src-main/engine/sources/parquet/page-checksums.ts";
import { reasonUnavailable } from "../../src-main/engine/sources/source-errors.ts";
import { ReadingRoom } from "./reading-room.ts";
import { sample, withBytes } from "./sample-files.ts";

const room = new ReadingRoom();

/** What the zstd command makes of `n`, `12345` and `67890`, a line each. */
const ZSTD = Buffer.from("28b52ffd04587100006e0a31323334350a36373839300a01fd0cd8", "hex");
const SKIPPABLE = Buffer.from("502a4d18040000001b000000", "hex");

test("zstd is read across frames, with the skippable ones that pzstd puts first", async () => {
  const path = room.file("a.csv.zst", Buffer.concat([SKIPPABLE, ZSTD, SKIPPABLE, ZSTD]));
  // The second frame's header is set aside as a repeat.
  expect((await room.read(path, { header: true })).values.n).toEqual(["12345", "67890", "12345", "67890"]);
});

test("a changed digit fails zstd's checksum, in any frame", async () => {
  const changed = withBytes(ZSTD, "678", "679");
  for (const frames of [[changed], [ZSTD, changed]])
    await expect(room.read(room.file("a.csv.zst", Buffer.concat(frames)))).rejects.toThrow(/damaged/);
});

test.each([
  ["zstd", ZSTD],
  ["gzip", gzipSync("n\n12345\n67890\n")],
])("%s that is cut at any byte is refused", async (_name, whole) => {
  for (let length = 1; length < whole.length; length++) {
    const cut = Buffer.concat([whole, whole.subarray(0, length)]);
    await expect(room.read(room.file("a.csv", cut)), `${length} bytes`).rejects.toThrow(/cut short/);
  }
});

test("gzip may be padded with zeros, but no member is dropped and no digit changes", async () => {
  const member = gzipSync("n\n12345\n", { level: 0 });
  const read = (...parts: Buffer[]): Promise<unknown> =>
    room.read(room.file("a.csv.gz", Buffer.concat(parts)));
  expect(await read(member, Buffer.alloc(600_000))).toMatchObject({ values: { n: ["12345"] } });
  await expect(read(member, Buffer.alloc(4), member)).rejects.toThrow(/damaged/);
  await expect(read(withBytes(member, "345", "346"))).rejects.toThrow(/damaged/);
});

test.each([{ blockChecksums: true }, { contentChecksum: true }])(
  "Arrow's LZ4 is verified with %o",
  async (options) => {
    const encode = (bytes: Uint8Array): Uint8Array => compressFrameSync(Buffer.from(bytes), options);
    arrow.compressionRegistry.set(arrow.CompressionType.LZ4_FRAME, { encode });
    const v = arrow.vectorFromArray([`price${"x".repeat(500)}`], new arrow.Utf8());
    const bytes = arrow.tableToIPC(new arrow.Table({ v }), "file", arrow.CompressionType.LZ4_FRAME);
    expect((await room.read(room.file("a.arrow", bytes))).values.v).toEqual([v.get(0)]);
    await expect(room.read(room.file("b.arrow", withBytes(bytes, "price", "prize")))).rejects.toThrow(
      /damaged/,
    );
  },
);

test("a Parquet page that fails its checksum is refused, and pages that were not verified are told", async () => {
  const path = sample("page-checksums.parquet");
  const bytes = readFileSync(path);
  expect(await room.read(path)).toMatchObject({
    values: { v: ["first", "second"] },
    structure: { limits: [] },
  });
  await expect(room.read(room.file("a.parquet", withBytes(bytes, "second", "secant")))).rejects.toThrow(
    'a page of the column "v" does not match its checksum',
  );
  const file = { path, name: "a.parquet", bytes: bytes.length };
  expect(await verifyPages(room.job, [file, file], bytes.length)).toMatchObject([
    { subject: "The page checksums of 1 Parquet file" },
  ]);
});

test("an encoding that DuckDB lacks is named, and not called damage", async () => {
  const reason = await room.read(sample("split-bytes.parquet")).catch(reasonUnavailable);
  expect(reason).toMatch(/^it uses the BYTE_STREAM_SPLIT encoding/);
});
