// npm run check-install: installs the package outside the checkout, both ways, and uses it as a newcomer would.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT } from "./project.ts";

const UNWANTED = [
  "electron",
  "electron-builder",
  "vega-datasets",
  "assay/dist/examples",
  "assay/dist/renderer",
];

const PROGRAM = `
import { profile, type Report } from "assay";
const report: Report = await profile("ages.csv", { columns: ["age"] });
const rows: number = report.run.evaluatedRows;
type IsUntyped<Type> = 0 extends 1 & Type ? true : false;
export const isUntyped: IsUntyped<Report["columns"][number]["missing"]> = false;
console.log(rows, (await profile([{ age: 28 }, { age: null }])).columns[0]?.missing);
`;

function run(folder: string, program: string, ...args: string[]): string {
  // A build has to land in the package, wherever this process would put one.
  const env = { ...process.env, ASSAY_DIST: undefined, ASSAY_HOME: join(folder, "home") };
  return execFileSync(program, args, {
    cwd: folder,
    env,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  });
}

function npm(folder: string, ...args: string[]): string {
  const { npm_execpath: npmScript } = process.env;
  assert(npmScript, "Run this as: npm run check-install");
  return run(folder, process.execPath, npmScript, "--loglevel=error", "--no-audit", "--no-fund", ...args);
}

function installAndUse(folder: string, from: string): void {
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, type: "module" }));
  writeFileSync(join(folder, "ages.csv"), "name,age\na,28\nb,\nc,35\n");
  writeFileSync(join(folder, "use.ts"), PROGRAM);
  npm(folder, "install", from);
  assert.deepEqual(
    UNWANTED.filter((name) => existsSync(join(folder, "node_modules", name))),
    [],
  );

  const assay = (...args: string[]): string =>
    npm(folder, "exec", "--no", "--offline", "--", "assay", ...args);
  assert.match(assay("--version"), /^\d+\.\d+\.\d+/);
  assert.match(assay("profile", "ages.csv", "--format", "json"), /"evaluatedRows": 3,/);

  const tsc = join(ROOT, "node_modules", "typescript", "bin", "tsc");
  run(folder, process.execPath, tsc, "use.ts", "--strict", "--module", "nodenext", "--target", "es2022");
  assert.equal(run(folder, process.execPath, "use.js"), "3 1\n");
}

const work = mkdtempSync(join(tmpdir(), "assay-install-"));
try {
  npm(ROOT, "pack", "--pack-destination", work);
  installAndUse(join(work, "packed"), join(work, readdirSync(work)[0] ?? ""));
  console.log("From npm pack: the command and the library work, and the types resolve.");
  installAndUse(join(work, "cloned"), `git+${pathToFileURL(ROOT).href}`);
  console.log("From a git URL, at the last commit: the same.");
} finally {
  rmSync(work, { recursive: true, force: true });
}
