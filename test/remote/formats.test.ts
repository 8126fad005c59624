import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tableFromArrays, tableToIPC } from "apache-arrow";
import { afterEach, beforeEach, expect, it } from "vitest";
import type { Setup } from "../../src-shared/schema/setup.ts";
import { sample, withBytes } from "../sources/sample-files.ts";
import { filesUnder, RemoteBench, setEnvironment, substance } from "./home.ts";
import { isWhole } from "./loopback.ts";
import { cloudStorageServer, putAll, type ObjectStore } from "./object-stores.ts";

const bench = new RemoteBench();
const ROWS = "SELECT i AS id, md5(i::VARCHAR) AS token, 'a \"b\" ]}' AS note FROM range(20000) AS t(i)";
let store: ObjectStore;
beforeEach(async () => {
  store = await cloudStorageServer();
  setEnvironment(store.env);
});
afterEach(() => store.stop());

async function expectAsOnDisk(name: string, setup: Setup = {}, localCopyLimit?: number): Promise<void> {
  const remote = await bench.profile(`gs://lake/${name}`, setup, { localCopyLimit });
  const local = await bench.profile(join(bench.folder, name), setup);
  expect(substance(remote.report)).toEqual(substance(local.report));
}

it.each([
  ["a.csv", ""],
  ["a.csv.gz", ""],
  ["a.jsonl", ""],
  ["a.json", "(ARRAY true)"],
])("previews %s from its first lines, and reports as on disk", async (name, options) => {
  const path = join(bench.folder, name);
  await bench.sql.run(`COPY (${ROWS}) TO '${path}' ${options}`);
  await store.put(name, readFileSync(path));
  const preview = await (await bench.open(`gs://lake/${name}`)).preview(undefined);
  const local = await (await bench.open(path)).preview(undefined);
  expect([preview.rows, preview.totalRows]).toEqual([local.rows, null]);
  expect(store.front.takeBodies().map(({ bytes }) => bytes)).toEqual([32 * 1024]);
  await expectAsOnDisk(name);
  expect(bench.copies()).toEqual([statSync(path).size]);
});

it.each([
  ["UTF-16", (text: string) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ["a late accent in Windows-1252", (text: string) => Buffer.from(`${text}9,caf\xe9 cr\xe8me\n`, "latin1")],
  ["carriage returns alone", (text: string) => Buffer.from(text.replaceAll("\n", "\r"))],
  ["line breaks in quotes", (text: string) => Buffer.from(text.replaceAll("plain", '"a\nb\nc\nd,e"'))],
])("reads text with %s as on disk", async (_name, encode) => {
  const content = encode(`id,note\n${Array.from({ length: 9000 }, (_, id) => `${id},plain\n`).join("")}`);
  writeFileSync(join(bench.folder, "a.csv"), content);
  await store.put("a.csv", content);
  await expectAsOnDisk("a.csv");
});

it.each([0, undefined])("fetches once, on opening, what has no head to read (limit %s)", async (limit) => {
  const arrow = Buffer.from(
    tableToIPC(tableFromArrays({ n: Float64Array.from(Array(9000).keys()) }), "file"),
  );
  writeFileSync(join(bench.folder, "a.arrow"), arrow);
  await store.put("a.arrow", arrow);
  await expectAsOnDisk("a.arrow", {}, limit);
  expect(store.front.takeBodies().filter(isWhole)).toHaveLength(1);
});

it("reads a footer of any length, and Parquet under any name", async () => {
  const columns = Array.from({ length: 150 }, (_, at) => `i + ${at} AS c${at}`).join();
  const content = readFileSync(await bench.write(`SELECT ${columns} FROM range(200) AS t(i)`));
  await store.put("wide", content);
  expect((await (await bench.open("gs://lake/wide")).preview(undefined)).columns).toHaveLength(150);
  expect(bench.copies()).toEqual([]);
});

it.each(["parquet", "csv"])("streams partitioned %s in batches, with the same samples", async (extension) => {
  await bench.trips(extension);
  await bench.write(ROWS.replace("20000", "40000"), `trips/year=2022/large.${extension}`);
  await putAll(store, "trips", filesUnder(join(bench.folder, "trips")));
  const plan = await (await bench.open("gs://lake/trips", { localCopyLimit: 0 })).plan({});
  expect(plan.fetch?.scratchBytes).toBe(
    statSync(join(bench.folder, `trips/year=2022/large.${extension}`)).size,
  );
  for (const setup of [
    {},
    { sample: { method: "random", rows: 500, seed: 3 } },
    { sample: { method: "first", rows: 7000 } },
    { sample: { method: "random", rows: 500 }, filters: [{ column: "fare", min: 3 }] },
  ] satisfies Setup[])
    await expectAsOnDisk("trips", setup, 0);
  await expectAsOnDisk("trips");
});

it("leaves out a damaged object and names it, and refuses a Delta table", async () => {
  await bench.trips();
  writeFileSync(
    join(bench.folder, "trips/cut.parquet"),
    readFileSync(await bench.write(ROWS)).subarray(0, 50_000),
  );
  await putAll(store, "trips", filesUnder(join(bench.folder, "trips")));
  await expectAsOnDisk("trips");
  await store.put("trips/_delta_log/0.json", Buffer.from("{}"));
  await expect(bench.open("gs://lake/trips")).rejects.toThrow("is a Delta table");
});

it.each([undefined, 0])(
  "verifies the pages of a Parquet object, with a copy limit of %s",
  async (localCopyLimit) => {
    // Bytes before the footer, which no offset points to, make it too large to come whole with its footer.
    const sound = readFileSync(sample("page-checksums.parquet"));
    const footerAt = sound.length - 8 - sound.readUInt32LE(sound.length - 8);
    const padded = Buffer.concat([
      sound.subarray(0, footerAt),
      Buffer.alloc(2 ** 21),
      sound.subarray(footerAt),
    ]);
    await store.put("sound.parquet", padded);
    await store.put("changed.parquet", withBytes(padded, "second", "secant"));
    expect(
      (await bench.profile("gs://lake/sound.parquet", {}, { localCopyLimit })).report.run.totalRows,
    ).toBe(2);
    await expect(bench.profile("gs://lake/changed.parquet", {}, { localCopyLimit })).rejects.toThrow(
      "checksum",
    );
  },
);

it("writes only inside the cache, whatever a key says", async () => {
  const key = "../../../../escaped.csv";
  await store.put(key, Buffer.from("a,b\n1,2\n"));
  expect((await bench.profile(`gs://lake/${key}`)).report.run.totalRows).toBe(1);
  const written = [...filesUnder(bench.folder).keys()];
  expect(
    written.filter((name) => !/^home\/cache\/local-copies\/[\w-]+(\.from|\.lease)?$/.test(name)),
  ).toEqual([]);
  expect(bench.copies()).toEqual([8]);
});
