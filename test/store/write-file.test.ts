import {
  chmodSync,
  chownSync,
  linkSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeFileWith, writeTextFile } from "../../src-main/engine/store/write-file.ts";
import { folderWith } from "./folder-with.ts";

test("replaces a file only when asked, and keeps its permissions", async () => {
  const folder = folderWith({ "a.txt": "old" });
  const path = join(folder, "a.txt");
  chmodSync(path, 0o600);
  const { mode } = statSync(path);
  await expect(writeTextFile({ path, replace: false }, "new")).rejects.toMatchObject({ code: "file-exists" });
  expect(readFileSync(path, "utf8")).toBe("old");
  await writeTextFile({ path, replace: true }, "new");
  expect([readFileSync(path, "utf8"), statSync(path).mode, readdirSync(folder)]).toEqual([
    "new",
    mode,
    ["a.txt"],
  ]);
});

test.each([
  [Object.assign(new Error("x"), { code: "ENOSPC", syscall: "write" }), "the disk is full"],
  [new Error('IO Error: Could not write file "a": No space left on device'), "the disk is full"],
  [Object.assign(new Error("x"), { code: "EACCES", syscall: "open" }), "no permission"],
])("a write that fails half-way leaves the old file and nothing else (%#)", async (error, reason) => {
  const folder = folderWith({ "a.txt": "old" });
  const path = join(folder, "a.txt");
  const writing = writeFileWith({ path, replace: true }, (temporaryPath) => {
    writeFileSync(temporaryPath, "ne");
    return Promise.reject(error);
  });
  await expect(writing).rejects.toThrow(reason);
  expect([readFileSync(path, "utf8"), readdirSync(folder)]).toEqual(["old", ["a.txt"]]);
});

test("does not replace a file that appears during the write", async () => {
  const path = join(folderWith({}), "a.txt");
  const writing = writeFileWith({ path, replace: false }, (temporaryPath) => {
    writeFileSync(temporaryPath, "mine");
    writeFileSync(path, "theirs");
    return Promise.resolve();
  });
  await expect(writing).rejects.toMatchObject({ code: "file-exists" });
  expect(readFileSync(path, "utf8")).toBe("theirs");
});

test.each(["data.csv", "soft.csv", "hard.csv"])("refuses a source under the name %s", async (name) => {
  const folder = folderWith({ "data.csv": "a\n1\n" });
  const source = join(folder, "data.csv");
  symlinkSync(source, join(folder, "soft.csv"));
  linkSync(source, join(folder, "hard.csv"));
  const target = { path: join(folder, name), replace: true, sources: [source] };
  await expect(writeTextFile(target, "x")).rejects.toThrow("it is a source");
  expect(readFileSync(source, "utf8")).toBe("a\n1\n");
});

test("writes through a link, which stays a link", async () => {
  const folder = folderWith({ "real.txt": "old" });
  const path = join(folder, "link.txt");
  symlinkSync(join(folder, "real.txt"), path);
  await writeTextFile({ path, replace: true }, "new");
  expect([readFileSync(join(folder, "real.txt"), "utf8"), lstatSync(path).isSymbolicLink()]).toEqual([
    "new",
    true,
  ]);
});

test.each([
  ["gone/a.txt", "no such folder"],
  ["file/a.txt", "no such folder"],
  [".", "it is a folder"],
])("says why %s cannot be written", async (name, reason) => {
  const writing = writeTextFile({ path: join(folderWith({ file: "" }), name), replace: true }, "x");
  await expect(writing).rejects.toThrow(reason);
  await expect(writing).rejects.toMatchObject({ code: "write-failed" });
});

test.runIf(process.getuid?.() === 0)("a file that an administrator replaces keeps its owner", async () => {
  const path = join(folderWith({ "a.txt": "old" }), "a.txt");
  chownSync(path, 1234, 4321);
  await writeTextFile({ path, replace: true }, "new");
  expect(statSync(path)).toMatchObject({ uid: 1234, gid: 4321 });
});
