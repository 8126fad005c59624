import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { Database } from "../../src-main/engine/db/database.ts";
import { Job } from "../../src-main/engine/db/job.ts";
import { quoteText } from "../../src-main/engine/db/quote.ts";
import { LIMITS } from "../../src-main/engine/sources/limits.ts";
import { useTextReader } from "./read-text.ts";

const read = useTextReader();
const latin = (text: string): Buffer => Buffer.from(text, "latin1");
const utf16 = (text: string): Buffer => Buffer.from(`\uFEFF${text}`, "utf16le");

describe("encodings", () => {
  test.each([
    ["utf-8", Buffer.from("city\r\nKöln\nBonn\n")],
    ["windows-1252", latin("city\r\nK\xf6ln\nBonn\n")],
    ["utf-16le", utf16("city\r\nKöln\nBonn\n")],
    ["utf-16be", utf16("city\r\nKöln\nBonn\n").swap16()],
    ["utf-16le", utf16("city\r\nKöln\nBonn\n").subarray(2)],
    ["utf-16be", utf16("city\r\nKöln\nBonn\n").swap16().subarray(2)],
  ])("%s is found", async (encoding, bytes) => {
    const { table, names, rows } = await read(bytes);
    expect([table.read.encoding, ...names, ...rows.flat()]).toEqual([encoding, "city", "Köln", "Bonn"]);
  });

  test("Windows-1252 has the euro sign and curly quotes", async () => {
    expect((await read(latin("a\n\x93x\x94 \x80"))).rows).toEqual([["“x” €"]]);
  });

  test("a first accent far into the file is read", async () => {
    const { rows, loaded } = await read(
      latin(`city,n\n${"Bad Honnef am Rhein,1\n".repeat(30_000)}K\xf6ln,2\n`),
    );
    expect(rows.at(-1)).toEqual(["Köln", "2"]);
    expect(loaded.notes.join()).toContain("windows-1252");
  });

  test("one bad byte does not turn UTF-8 into something else", async () => {
    const { rows } = await read(
      Buffer.concat([Buffer.from(`city\n${"Köln\n".repeat(20)}`), latin("K\xf6ln\n")]),
    );
    expect([rows[0], rows.at(-1)]).toEqual([["Köln"], ["K\uFFFDln"]]);
  });

  test("any other can be named", async () => {
    expect((await read(latin("a\n\xc4\xe0\n"), { encoding: "windows-1251" })).rows).toEqual([["Да"]]);
    await expect(read("a\n1\n", { encoding: "runes" })).rejects.toThrow(/not a known encoding/);
  });
});

describe("packed files", () => {
  const COUNT = 50_000;
  async function pack(compression: "gzip" | "zstd"): Promise<Buffer> {
    const folder = await mkdtemp(join(tmpdir(), "assay-test-"));
    const database = await Database.open();
    const path = join(folder, "packed");
    await new Job(database).run(
      `COPY (SELECT i, md5(i::VARCHAR) AS h FROM range(${COUNT}) t(i)) TO ${quoteText(path)} (FORMAT csv, COMPRESSION ${compression})`,
    );
    await database.close();
    return readFile(path).finally(() => rm(folder, { recursive: true }));
  }

  test.each(["gzip", "zstd"] as const)(
    "%s is read whole, and refused when cut short",
    async (compression) => {
      const bytes = await pack(compression);
      expect((await read(bytes, { compression })).rows.map((row) => Number(row[0]))).toEqual([
        ...Array(COUNT).keys(),
      ]);
      const cut = bytes.subarray(0, bytes.length - 100);
      await expect(read(cut, { compression })).rejects.toThrow(/cut short/);
      // The damage is at the end, which a read of the first rows never reaches.
      expect((await read(cut, { compression, limit: 10 })).loaded).toMatchObject({
        rowCount: 10,
        complete: false,
      });
    },
  );

  test("may hold any encoding", async () => {
    expect((await read(gzipSync(utf16("a;b\nö;1\n")), { compression: "gzip" })).rows).toEqual([["ö", "1"]]);
  });
});

test("a limit that the file does not pass leaves it complete", async () => {
  expect((await read("a\n1\n2\n\n", { limit: 2 })).loaded).toMatchObject({ rowCount: 2, complete: true });
});

test.each([
  "a,b\n1,2\n",
  "A title\n\na;b\r\n".replaceAll("\n\n", "\r\n\r\n") + '"1";"x\r\ny"\r\n',
  "a, b\n1, 2\n",
])("the well-formed %j is loaded in one pass over the file itself", async (content) => {
  const { queries, rows } = await read(content, { name: "it's [1] a=b.csv" });
  expect(rows).toHaveLength(1);
  expect(queries.filter((sql) => sql.includes("read_csv"))).toEqual([expect.stringContaining("a=b.csv")]);
});

test("a field of several megabytes is read whole", async () => {
  const long = "é".repeat(3_000_000);
  expect((await read(`a,b\n1,2\n3,${long}\n`)).rows[1]?.[1] === long).toBe(true);
});

describe("is refused", () => {
  test.each([
    ["an empty file", "", /is empty/],
    ["white space", "\uFEFF \r\n\n", /is empty/],
    ["binary data", Buffer.from(Array.from({ length: 4096 }, (_, index) => (index * 37) % 256)), /is binary/],
    ["a zip archive", latin("PK\x03\x04 and so on, and so on, and so on, and so on"), /is binary/],
    ["too many columns", `${"a,".repeat(LIMITS.columns)}a\n`, /10,000 columns/],
    ["one endless line", "x".repeat(LIMITS.fieldBytes + 1), /Line 1 .* 16 MiB/],
    ["too long a field", `a,b\n1,2\n3,4\n5,${"x".repeat(LIMITS.fieldBytes + 1)}\n`, /Line 4 .* 16 MiB/],
    ["too long a quoted field", `a,b\n1,"${"x".repeat(LIMITS.fieldBytes + 1)}"\n`, /Line 2 .* 16 MiB/],
  ])("%s", async (_, content, message) => {
    await expect(read(content)).rejects.toThrow(message);
  });

  test("skipping every line", async () => {
    await expect(read("a,b\n1,2\n", { skipLines: 5 })).rejects.toThrow(/Skip fewer lines/);
  });
});
