import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { tableFromArrays, tableToIPC } from "apache-arrow";
import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { LIMITS } from "../../src-main/engine/sources/limits.ts";
import { assertFileCount } from "../../src-main/engine/sources/locations/list-folder.ts";
import { ReadingRoom } from "./reading-room.ts";
import { workbookFile } from "./workbook-file.ts";

const room = new ReadingRoom();
const bytes = (text: string): Buffer => Buffer.from(text, "latin1");
const cut = (whole: Uint8Array): Uint8Array => whole.subarray(0, whole.length - 20);
const workbook = workbookFile({ Data: [["a"], [1]] });

async function expectRefusal(path: string, code: string, words: string): Promise<void> {
  await expect(room.read(path)).rejects.toMatchObject({
    code,
    message: expect.stringContaining(words) as string,
  });
  expect(await room.tableCount()).toBe(0);
}

test.each([
  ["empty.parquet", "", "empty.parquet is empty"],
  ["blank.json", " \n", "is empty"],
  ["empty.csv.gz", gzipSync(""), "is empty"],
  ["old.xls", bytes("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"), "cut short"],
  ["cut.xlsx", cut(workbook), "cut short"],
  ["files.zip", zipSync({ "a.csv": strToU8("a\n1") }), "is a zip archive"],
  ["cut.arrow", cut(tableToIPC(tableFromArrays({ n: Int32Array.of(1) }), "file")), "cut short"],
  ["text.arrow", "a,b\n1,2\n", "cannot be read as Arrow"],
  ["text.duckdb", "a,b\n1,2\n", "cannot be read as a DuckDB database"],
  ["cut.json", '[{"a":1},{"a"', "cut short"],
  ["cut-at-comma.json", '[{"a":1},', "cut short"],
  ["cut.jsonl.gz", cut(gzipSync('{"a":1}\n'.repeat(99))), "cut short"],
  ["numbers.json", "[1,2,3]", "is not a table"],
  ["grid.json", '{"width":2,"values":[1,2]}', "is not a table"],
  ["photo.csv", bytes("\x89PNG\r\n\x1a\n"), "is an image"],
  ["login.csv", "<!DOCTYPE html><html></html>", "is a web page"],
  ["book.xlsx.gz", gzipSync(workbook), "Unpack it first"],
  ["noise", Buffer.from(Array.from({ length: 999 }, (_, at) => (at * 37) % 256)), "is binary"],
])("%s gets one clear message", async (name, content, words) => {
  await expectRefusal(room.file(name, content), "bad-source", words);
});

test("a cut Parquet file, a missing file, an empty folder and a pattern with no match are each named", async () => {
  await expectRefusal(room.folder, "bad-source", "holds no files");
  await expectRefusal(room.path("gone.csv"), "bad-source", "gone.csv does not exist");
  await expectRefusal(room.path("*.csv"), "bad-source", "No file matches");
  const whole = readFileSync(await room.parquet("whole.parquet", "FROM range(9)"));
  await expectRefusal(
    room.file("cut.parquet", cut(whole)),
    "bad-source",
    "cut.parquet cannot be read as Parquet",
  );
});

test("JSON is read up to the depth limit and refused past it", async () => {
  const nested = (depth: number): string =>
    room.file("deep.jsonl", `${'{"a":'.repeat(depth)}1${"}".repeat(depth)}`);
  await expectRefusal(nested(LIMITS.jsonDepth + 1), "over-limit", "64 levels");
  await expectRefusal(nested(5000), "over-limit", "64 levels");
  expect((await room.read(nested(LIMITS.jsonDepth))).rowCount).toBe(1);
});

test("too many columns, too long a value and too many files are refused by name", async () => {
  const names = Array.from({ length: LIMITS.columns + 1 }, (_, at) => `c${at}`);
  const record = Object.fromEntries(names.map((name) => [name, 1]));
  await expectRefusal(room.file("wide.json", JSON.stringify([record])), "over-limit", "10,000 columns");
  await expectRefusal(
    room.file("wide.xlsx", workbookFile({ Data: [names] })),
    "over-limit",
    "10,000 columns",
  );
  await expectRefusal(
    room.file("long.jsonl", `{"a":1}\n{"a":"${"x".repeat(LIMITS.fieldBytes)}"}`),
    "over-limit",
    "16.0 MiB",
  );
  expect(() => {
    assertFileCount("data", LIMITS.files + 1);
  }).toThrow("50,000 files");
});

test("a workbook that would unpack past the limit is refused before it is unpacked", async () => {
  const large = Buffer.from(workbook);
  const unpackedSizeOfLastPart = large.lastIndexOf("PK\x01\x02") + 24;
  large.writeUInt32LE(LIMITS.workbookBytes + 1, unpackedSizeOfLastPart);
  await expectRefusal(room.file("large.xlsx", large), "over-limit", "2.0 GiB");
});
