import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { sweepLeftovers } from "../../src-main/engine/store/scratch-folder.ts";
import { listRuns, recordRun } from "../../src-main/engine/store/history.ts";
import { ASSAY } from "../cli/assay.ts";
import { assayProcess } from "../remote/assay-process.ts";
import { filesUnder, RemoteBench, setEnvironment } from "../remote/home.ts";
import { isWhole, Loopback, sendContent, tagOf } from "../remote/loopback.ts";
import { folderWith } from "../store/folder-with.ts";

const bench = new RemoteBench();

/** Gives the test a temporary folder of its own, and the function that lists Assay's files in it. */
function ownTemporaryFolder(): { folder: string; leftovers: () => string[] } {
  const folder = folderWith({});
  setEnvironment({ TMPDIR: folder, TEMP: folder });
  return { folder, leftovers: () => readdirSync(folder).filter((name) => name.startsWith("assay-")) };
}

test("a kill leaves the report, setup, settings, recents and history as they were, and the next start sweeps up", async () => {
  const source = bench.csv("a\nx\ny\nz\n", "a.csv");
  const { leftovers } = ownTemporaryFolder();
  const write = (fate: string): string => {
    const writer = join(import.meta.dirname, "killed-writer.ts");
    return String(spawnSync(process.execPath, ["--import", "tsx", writer, bench.folder, fate]).stderr);
  };
  expect(write("finishes")).toBe("");
  const before = filesUnder(bench.folder);

  expect(write("killed")).toBe("");
  const halves = [...filesUnder(bench.folder)].filter(([name]) => !before.has(name));
  expect(halves.map(([, content]) => content.length)).toEqual([5, 5, 5, 5, 5]);

  expect((await assayProcess("plan", source)).status).toBe(0);
  expect(filesUnder(bench.folder)).toEqual(before);
  expect(readdirSync(bench.folder, { recursive: true }).join()).not.toContain("assay-writing");
  expect(leftovers()).toEqual([]);
});

test("a sweep spares a running process's folder, and follows no link to another folder", () => {
  const { folder, leftovers } = ownTemporaryFolder();
  const kept = bench.csv("a\n1\n");
  const ended = spawnSync(process.execPath, ["--version"]).pid;
  symlinkSync(bench.folder, join(folder, `assay-writing-${ended}-a`), "junction");
  mkdirSync(join(folder, `assay-scratch-${process.pid}-a`));
  sweepLeftovers();
  expect(leftovers()).toEqual([`assay-scratch-${process.pid}-a`]);
  expect(readFileSync(kept, "utf8")).toBe("a\n1\n");
});

test("a kill during a fetch leaves no local copy, and its half is swept", async () => {
  const content = readFileSync(await bench.write("SELECT md5(i::VARCHAR) AS id FROM range(30000) AS t(i)"));
  const server = new Loopback((request, response) => {
    if (request.method !== "GET" || !isWhole(server.exchanges.at(-1)!))
      return sendContent(request, response, content);
    response.writeHead(200, { "content-length": content.length, etag: `"${tagOf(content)}"` });
    return response.write(content.subarray(0, 1000));
  });
  await server.start();
  onTestFinished(() => server.stop());
  const { leftovers } = ownTemporaryFolder();
  const child = spawn(process.execPath, [ASSAY, "profile", `${server.url}/a.parquet`], { stdio: "ignore" });
  await expect.poll(() => bench.copies()).toEqual([1000]);
  child.kill("SIGKILL");
  await once(child, "exit");

  const { stdout } = await assayProcess("cache", "--format", "json");
  expect(JSON.parse(stdout)).toMatchObject({ copies: [] });
  expect([...filesUnder(join(bench.home, "cache")).keys(), ...leftovers()]).toEqual([]);
});

test("a damaged run in the history is set aside and named", async () => {
  const owner = { setupPath: "a.assay.yml" };
  const dataset = await bench.open(bench.csv("a\nx\n"));
  const checked = await dataset.check({
    checks: [{ name: "a", type: "pattern", column: "a", pattern: "x" }],
  });
  await recordRun(owner, checked);
  const run = [...filesUnder(bench.home).keys()].find((name) => !name.includes("queries"))!;
  writeFileSync(join(bench.home, run), '{"id": "20');
  await recordRun(owner, checked);

  const told = vi.spyOn(console, "error").mockImplementation(() => undefined);
  onTestFinished(() => told.mockRestore());
  expect(await listRuns(owner, 10)).toHaveLength(1);
  const aside = /It is kept as (.+)\.$/.exec(String(told.mock.calls[0]))?.[1] ?? "";
  expect(readFileSync(aside, "utf8")).toBe('{"id": "20');
  expect(filesUnder(bench.home).has(run)).toBe(false);
});
