import { Readable } from "node:stream";
import { gzipSync } from "node:zlib";
import { afterEach, expect, test, vi } from "vitest";
import { ReadingRoom } from "./reading-room.ts";

const room = new ReadingRoom();

afterEach(() => {
  vi.restoreAllMocks();
});

test.each([
  ["delimited", Buffer.from("[n]\n1\n"), "[n]"],
  ["json", gzipSync('{"n":1}\n'), "n"],
])("%s is known by its first bytes, and can be opened again", async (format, bytes, column) => {
  vi.spyOn(process, "stdin", "get").mockReturnValue(Readable.from([bytes]) as typeof process.stdin);
  const { source, values } = await room.read("-");
  expect(source.description).toMatchObject({ name: "standard input", read: { format } });
  expect([values[column], source.portableSql]).toEqual([["1"], null]);
  expect((await room.read("-")).values).toEqual(values);
  expect(await source.currentFingerprint()).toBe(source.description.fingerprint);
});
