import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import type { CacheListing } from "../../src-shared/export/cache-document.ts";
import type { Report } from "../../src-shared/schema/report.ts";
import { expectRefusal } from "../cli/assay.ts";
import { requestFor } from "../engine/workbench.ts";
import { assayProcess } from "./assay-process.ts";
import { filesUnder, RemoteBench } from "./home.ts";
import { isWhole, Loopback, sendContent } from "./loopback.ts";

const disk = vi.hoisted(() => ({ free: Infinity, isFull: false }));
vi.mock("node:fs", async (original) => {
  const fs = await original<typeof import("node:fs")>();
  return {
    ...fs,
    statfsSync: (path: string) =>
      disk.free === Infinity ? fs.statfsSync(path) : { bavail: disk.free, bsize: 1 },
    createWriteStream: (path: string, options: object) =>
      fs.createWriteStream(disk.isFull ? "/dev/full" : path, options),
  };
});

const bench = new RemoteBench();
let content: Buffer;
const server = new Loopback((request, response) =>
  sendContent(request, response, request.url?.includes("absent") ? undefined : content),
);
const at = (name: string): string => `${server.url}/${name}.parquet`;
beforeEach(async () => {
  Object.assign(disk, { free: Infinity, isFull: false });
  content = readFileSync(await bench.write("SELECT i AS id FROM range(30000) AS t(i)"));
  await server.start();
});
afterEach(() => server.stop());

async function fetchesOf(name: string): Promise<number> {
  server.takeBodies();
  await (await bench.profile(at(name))).dataset.close();
  return server.takeBodies().filter(isWhole).length;
}

it("evicts the least recently used copy, but none that is being read", async () => {
  bench.settings({ localCopyLimit: 3 * content.length });
  await bench.profile(at("open"));
  const fetches = [];
  for (const name of ["a", "b", "a", "c", "a", "open", "b"]) fetches.push(await fetchesOf(name));
  expect(fetches).toEqual([1, 1, 0, 1, 0, 0, 1]);
  expect(bench.copies()).toHaveLength(3);
});

it("releases the copy with the rows, and says what getting them again costs", async () => {
  const { dataset, report } = await bench.profile(at("a"), {}, { rowBudget: 0 });
  const request = requestFor(report, { type: "all" });
  const view = await dataset.openRows({ ...request, allowRead: true });
  await dataset.release();
  expect([dataset.kept(), bench.copies()]).toEqual([null, []]);
  await expect(dataset.page(view.id, 0, 1)).rejects.toThrow("was released");
  await expect(dataset.openRows(request)).rejects.toThrow("Getting them fetches 1 object");
  const again = await dataset.openRows({ ...request, allowRead: true });
  expect((await dataset.page(again.id, 29_999, 1))[0]?.cells).toEqual([29_999]);
});

it.runIf(process.platform !== "win32")("keeps copies private", async () => {
  await fetchesOf("a");
  const folder = join(bench.home, "cache", "local-copies");
  for (const name of ["", ...filesUnder(folder).keys()])
    expect(statSync(join(folder, name)).mode & 0o077).toBe(0);
});

it("streams when the cache cannot be written, and refuses when the disk has no room", async () => {
  mkdirSync(bench.home);
  writeFileSync(join(bench.home, "cache"), "a file in the folder's place");
  const dataset = await bench.open(at("a"));
  expect((await dataset.plan({})).summary).toContain("No local copy: the cache folder cannot be written");
  disk.free = 0;
  await expect(dataset.run({})).rejects.toThrow("The disk is too full");
  disk.free = Infinity;
  expect((await dataset.run({})).run.totalRows).toBe(30_000);
});

it.runIf(existsSync("/dev/full"))("says so when the disk fills during a fetch", async () => {
  const dataset = await bench.open(at("a"));
  disk.free = 0;
  expect((await dataset.plan({})).summary).toMatch(/^No local copy: .* over the 0 B free on the disk/);
  Object.assign(disk, { free: Infinity, isFull: true });
  await expect(dataset.run({})).rejects.toThrow("the disk is full");
  expect(bench.copies()).toEqual([]);
});

it("is shared by two commands, listed and cleared, with no secret shown or stored", async () => {
  const signed = (name: string): string => `${at(name).replace("//", "//ann:PLANTED@")}?sig=PLANTED`;
  const profile = ["profile", signed("a"), "--format", "json"];
  const runs = await Promise.all([assayProcess(...profile), assayProcess(...profile)]);
  expect(runs.map(({ stdout }) => (JSON.parse(stdout) as Report).run.totalRows)).toEqual([30_000, 30_000]);
  expect(bench.copies()).toEqual([content.length]);

  const [listing, refusal, plan] = await Promise.all([
    assayProcess("cache", "--format", "json"),
    assayProcess("profile", signed("absent")),
    assayProcess("plan", signed("b"), "--local-copy-limit", "1KiB"),
  ]);
  expect((JSON.parse(listing.stdout) as CacheListing).copies).toMatchObject([
    { location: at("a"), objects: 1, bytes: content.length, inUse: false },
  ]);
  expectRefusal(refusal, "was not found");
  expect(plan.stdout).toContain("over the 1 KiB limit");
  expect([JSON.stringify([runs, listing, refusal, plan]), ...filesUnder(bench.home)].join()).not.toContain(
    "PLANTED",
  );

  expect((await assayProcess("cache", "clear")).stdout).toContain("Cleared 1 object");
  expect(filesUnder(join(bench.home, "cache")).size).toBe(0);
});
