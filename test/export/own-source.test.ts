import { spawnSync } from "node:child_process";
import { closeSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ASSAY } from "../cli/assay.ts";
import { folderWith } from "../store/folder-with.ts";

const CSV = "a,b\n1,2\n1,2\n3,4\n";

test.each([
  ["rows - --finding duplicate-rows --out s.csv --force"],
  ["profile - --format json --out s.csv --force"],
])("assay %s < s.csv leaves s.csv alone", (args) => {
  const cwd = folderWith({ "s.csv": CSV });
  const input = openSync(join(cwd, "s.csv"), "r");
  const { stderr } = spawnSync(process.execPath, [ASSAY, ...args.split(" ")], {
    cwd,
    stdio: [input],
    encoding: "utf8",
  });
  closeSync(input);
  expect(stderr).toContain("it is a source");
  expect(readFileSync(join(cwd, "s.csv"), "utf8")).toBe(CSV);
});
