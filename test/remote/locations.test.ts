import { linkSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterEach, beforeEach, describe, expect, it } from "vitest";
import { RemoteBench, setEnvironment } from "./home.ts";
import { cloudStorage, Loopback } from "./loopback.ts";

const bench = new RemoteBench();
const CSV = Buffer.from("a,b\n1,2\n");
const objects = new Map<string, Buffer>();
const server = new Loopback(cloudStorage(objects));
beforeEach(async () => setEnvironment({ STORAGE_EMULATOR_HOST: (await server.start()).url }));
afterEach(() => server.stop().then(() => objects.clear()));

const onDisk = (name: string): string => join(bench.folder, "lake", name);

function put(...names: string[]): void {
  for (const name of names) {
    objects.set(name, CSV);
    mkdirSync(dirname(onDisk(name)), { recursive: true });
    writeFileSync(onDisk(name), CSV);
  }
}

async function namesAt(location: string): Promise<string[]> {
  return (await bench.profile(location)).report.source.files.map(({ name }) => name);
}

describe.each([
  ["on disk", onDisk],
  ["in a store", (name: string): string => `gs://lake/${name}`],
])("%s", (_where, at) => {
  describe.each([
    ["Delta", "_delta_log/0.json"],
    ["Iceberg", "metadata/v1.metadata.json"],
    ["Hudi", ".hoodie/hoodie.properties"],
  ])("%s", (kind, marker) => {
    it("refuses the table from above, at and below its root", async () => {
      put(`db/t/${marker}`, "db/t/data/y=1/m=2/a.parquet");
      for (const name of ["db", "db/t", "db/t/data/", "db/t/data/y=1/m=2", "db/t/data/*/*/*.parquet"])
        await expect(bench.open(at(name))).rejects.toThrow(`${kind} table`);
    });

    it("reads what only lies near the table", async () => {
      put(`db/t/${marker}`, "db/t/data/a.parquet", "db/t/notes/n.csv", "db/x.csv", "db/t2/y.csv");
      expect(await namesAt(at("db/*.csv"))).toEqual(["x.csv"]);
      expect(await namesAt(at("db/t2"))).toEqual(["y.csv"]);
      expect(await namesAt(at("db/t/notes"))).toEqual(["n.csv"]);
    });
  });

  it("takes no ordinary folder named metadata for a table's", async () => {
    put("d/metadata/about.csv", "d/data/a.csv");
    expect(await namesAt(at("d/data"))).toEqual(["a.csv"]);
  });

  it("takes a folder that exists literally, and otherwise as a pattern", async () => {
    put("d[1]/a.csv", "d1/b.csv");
    for (const name of ["d[1]/", "d[1]", "d[1]/*.csv"]) expect(await namesAt(at(name))).toEqual(["a.csv"]);
    expect(await namesAt(at("d[12]/"))).toEqual(["d1/b.csv"]);
  });

  it("matches an extension in any case, and the rest of a name in its own", async () => {
    put("d/a.csv", "d/B.CSV", "d/c.txt");
    for (const name of ["d/*.csv", "d/*.CSV", "d/*.{csv,tsv}"])
      expect(await namesAt(at(name))).toEqual(["a.csv", "B.CSV"]);
    await expect(bench.open(at("d/b*.csv"))).rejects.toThrow("matches");
  });
});

it("reads a file once, under its own name, however many links lead to it", async () => {
  put("d/y=1/m.csv", "elsewhere/e.csv");
  symlinkSync(onDisk("d/y=1/m.csv"), onDisk("d/y=1/latest.csv"));
  linkSync(onDisk("d/y=1/m.csv"), onDisk("d/y=1/z.csv"));
  symlinkSync(onDisk("elsewhere/e.csv"), onDisk("d/y=1/e.csv"));
  symlinkSync(onDisk("d/y=1"), onDisk("d/current"), "junction");
  for (const name of ["d", "d/*", "d/*/*.csv"])
    expect(await namesAt(onDisk(name))).toEqual(["y=1/e.csv", "y=1/m.csv"]);
});

it("refuses a link into a table", async () => {
  put("t/_delta_log/0.json", "t/y=1/a.parquet");
  symlinkSync(onDisk("t/y=1"), onDisk("link"), "junction");
  await expect(bench.open(onDisk("link"))).rejects.toThrow("is a Delta table");
});
