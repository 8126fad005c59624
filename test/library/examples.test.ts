import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { distFolder, ROOT } from "../../scripts/project.ts";
import { folderWith } from "../store/folder-with.ts";

const manual = readFileSync(join(ROOT, "docs", "library.md"), "utf8");
const examples = Array.from(manual.matchAll(/^## (.+)\n\n```js\n([^]*?)```/gm), ([, title, code]) => ({
  title,
  code,
}));

/** A project in which `assay` is the built library, found through the package's own `exports`. */
function project(code: string): string {
  const folder = folderWith({ "example.mjs": code });
  const installed = join(folder, "node_modules", "assay");
  mkdirSync(installed, { recursive: true });
  mkdirSync(join(folder, "temporary"));
  writeFileSync(join(installed, "package.json"), readFileSync(join(ROOT, "package.json")));
  symlinkSync(distFolder(), join(installed, "dist"), "junction");
  return folder;
}

test("every example of the manual is run", () => {
  expect(examples).toHaveLength(manual.split("```js\n").length - 1);
});

test.each(examples)(
  "$title prints what its comments say, ends by itself and leaves nothing",
  ({ code = "" }) => {
    // Scratch folders are also swept on exit, which would hide one that a call left.
    const folder = project(
      `${code}\nconsole.log((await import("node:fs")).readdirSync("temporary").length);`,
    );
    const temporary = join(folder, "temporary");
    const { status, stdout, stderr } = spawnSync(process.execPath, ["example.mjs"], {
      cwd: folder,
      encoding: "utf8",
      timeout: 100_000,
      env: { ...process.env, TMPDIR: temporary, TEMP: temporary, ASSAY_HOME: temporary },
    });
    const promised = Array.from(code.matchAll(/console\.log\(.*\/\/ (.+)/g), ([, line]) => line);
    expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
    expect(stdout.trimEnd().split("\n")).toEqual([...promised, "0"]);
  },
);

test("the built library imports no Electron", () => {
  const folder = join(distFolder(), "library");
  const modules = readdirSync(folder).filter((name) => name.endsWith(".mjs"));
  expect(modules).toContain("index.mjs");
  expect(modules.filter((name) => /["']electron["']/.test(readFileSync(join(folder, name), "utf8")))).toEqual(
    [],
  );
});
