import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, watch, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checksReportSchema, type CheckRun } from "../../src-shared/schema/check-results.ts";
import { ASSAY, assay, expectRefusal, type Outcome } from "../cli/assay.ts";
import { folderWith } from "../store/folder-with.ts";

const SETUP = `key: [id]
checks:
  - { name: 'has <"email">', type: not_null, column: email, severity: warn }
  - { name: sane_price, type: range, column: price, min: 0 }
`;
const GOOD = "id,email,price\n1,,5\n2,b@example.org,6\n";
const BAD = "id,email,price\n1,,5\n2,b@example.org,-6\n";
const WITH_SETUP = ["--setup", "a.assay.yml"];

function workplace(files: Record<string, string>): {
  folder: string;
  run: (...args: string[]) => Outcome;
  runs: () => CheckRun[];
} {
  const folder = folderWith({ "a.assay.yml": SETUP, ...files });
  const run = (...args: string[]): Outcome =>
    assay(folder, args, { env: { ASSAY_HOME: join(folder, "home") } });
  const runs = (): CheckRun[] =>
    (JSON.parse(run("history", ...WITH_SETUP, "--format", "json").stdout) as { runs: CheckRun[] }).runs;
  return { folder, run, runs };
}

function start(folder: string, args: string[]): ReturnType<typeof spawn> {
  const env = { ...process.env, ASSAY_HOME: join(folder, "home"), TMPDIR: folder, TEMP: folder };
  return spawn(process.execPath, [ASSAY, ...args], { cwd: folder, env, stdio: "ignore" });
}

test("check gives its health as the exit status, in each format, and rows --check gives the rows", () => {
  const { run } = workplace({ "good.csv": GOOD, "bad.csv": BAD, "odd.csv": "id,email\n1,a\n" });
  const warned = run("check", "good.csv", ...WITH_SETUP, "--format", "json");
  expect([warned.status, checksReportSchema.parse(JSON.parse(warned.stdout)).health]).toEqual([0, "warn"]);

  const failed = run("check", "bad.csv", ...WITH_SETUP, "--format", "junit");
  expect(failed.status).toBe(1);
  expect(failed.stdout).toContain('tests="4" failures="1" errors="0" skipped="1"');
  expect(failed.stdout).toContain('<testcase name="has &#60;&#34;email&#34;&#62;"');

  const errored = run("check", "odd.csv", ...WITH_SETUP);
  expect(errored.status).toBe(2);
  expect(errored.stdout).toMatch(/Erroring · 1 errored · 3 passed[^]*no column named "price"/);

  expect(run("rows", "bad.csv", ...WITH_SETUP, "--check", "sane_price").stdout).toMatch(
    /^id,email,price\r?\n2,b@example.org,-6\r?\n$/,
  );
  expect(run("history", "--format", "markdown").stdout).toContain("Erroring");
  expectRefusal(run("check", "good.csv", ...WITH_SETUP, "--sample", "1"), /unknown option '--sample'/);
});

test("publish replaces the file only with data that was judged and passed", () => {
  const { folder, run, runs } = workplace({
    "good.csv": GOOD,
    "bad.csv": BAD,
    "odd.csv": "id\n1\n",
    "live.csv": "old",
  });
  const publish = (file: string): [number | null, string, string] => {
    const { status, stderr } = run("publish", file, ...WITH_SETUP, "--to", "live.csv");
    return [status, stderr, readFileSync(join(folder, "live.csv"), "utf8")];
  };
  expect(publish("bad.csv")).toEqual([
    1,
    "Not published: sane_price failed. live.csv is unchanged.\n",
    "old",
  ]);
  expect(publish("odd.csv")).toEqual([
    2,
    expect.stringMatching(/^Not published: sane_price could not judge/),
    "old",
  ]);
  expect(publish("good.csv")).toEqual([
    0,
    expect.stringMatching(/^Published good.csv to live.csv. Warnings: has/),
    GOOD,
  ]);
  expect(runs().map(({ audit }) => audit?.published)).toEqual([true, false, false]);
  expect(readdirSync(folder).filter((name) => name.startsWith("."))).toEqual([]);
});

test("processes that check at once are all in the history", async () => {
  const { folder, runs } = workplace({ "good.csv": GOOD });
  await Promise.all([1, 2, 3].map(() => once(start(folder, ["check", "good.csv", ...WITH_SETUP]), "exit")));
  expect(runs()).toHaveLength(3);
});

test("a publish that is killed leaves the file wholly old or wholly new", async () => {
  const fresh = `id,email,price\n${Array.from({ length: 100_000 }, (_, id) => `${id},a,1\n`).join("")}`;
  const { folder } = workplace({ "new.csv": fresh });
  const live = join(folder, "live.csv");
  // Killed as the staging starts, some way into it, and at the first sign of a change to the file itself.
  const moments: [RegExp, number][] = [
    [/^\.assay-writing/, 0],
    [/^\.assay-writing/, 10],
    [/^\.assay-writing/, 80],
    [/^live/, 0],
  ];
  const found: string[] = [];
  for (const [sign, delay] of moments) {
    writeFileSync(live, "old");
    const child = start(folder, ["publish", "new.csv", ...WITH_SETUP, "--to", "live.csv"]);
    const watcher = watch(folder, (_event, name) => {
      if (sign.test(name ?? "")) setTimeout(() => child.kill("SIGKILL"), delay);
    });
    await once(child, "exit");
    watcher.close();
    const text = readFileSync(live, "utf8");
    found.push(text === "old" ? "old" : text === fresh ? "new" : "torn");
  }
  expect(found).not.toContain("torn");
  expect(found.at(-1)).toBe("new");
});

test("a suggested setup passes, and an accepted finding leaves --fail-on", () => {
  const accepted = "accepted:\n  - { finding: duplicate-rows, reason: Retries, rate: 1 }\n";
  const { run } = workplace({ "good.csv": GOOD, "twice.csv": "a,b\n1,2\n1,2\n", "accepted.yml": accepted });
  expect(run("suggest", "good.csv", "--out", "b.assay.yml").status).toBe(0);
  expect(run("check", "good.csv", "--setup", "b.assay.yml").stdout).toContain("Healthy");
  const profiled = run("profile", "twice.csv", "--setup", "accepted.yml", "--fail-on", "problem");
  expect([profiled.status, profiled.stdout]).toEqual([0, expect.stringContaining("Accepted: Retries")]);
});
