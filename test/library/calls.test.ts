import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { compare, loadReport, profile, saveReport, type Options } from "../../src-main/library/index.ts";
import { folderWith } from "../store/folder-with.ts";

const RECORDS = [{ age: 28 }, { age: null }, { age: 35 }];

test("a saved report loads from its path, its text or an object, and is replaced only on request", async () => {
  const path = join(folderWith({}), "ages.assay.json");
  const report = await profile(RECORDS);
  await saveReport(report, path);
  const text = readFileSync(path, "utf8");
  for (const from of [path, pathToFileURL(path), text, JSON.parse(text) as object])
    expect(await loadReport(from)).toEqual(report);
  await expect(saveReport(report, path)).rejects.toMatchObject({ code: "file-exists" });
  await saveReport(report, path, { replace: true });
  await expect(saveReport(report, `${path}.pdf`)).rejects.toThrow(".json, .md or .html");
});

test("a report never replaces its source", async () => {
  const path = join(folderWith({ "ages.json": JSON.stringify(RECORDS) }), "ages.json");
  await expect(saveReport(await profile(path), path, { replace: true })).rejects.toThrow();
  expect(readFileSync(path, "utf8")).toBe(JSON.stringify(RECORDS));
});

test("a report stands in for its source in a comparison", async () => {
  const path = join(folderWith({ "ages.csv": "age\n20\n30\n" }), "ages.csv");
  const [fromSource, report] = await Promise.all([compare(path, RECORDS), profile(path)]);
  rmSync(path);
  expect(fromSource.columns[0]?.changes.mean).toEqual([25, 31.5]);
  expect((await compare(report, RECORDS)).columns).toEqual(fromSource.columns);
});

test("options win over a setup file, and a mistyped one is named", async () => {
  const folder = folderWith({
    "a.assay.yml": "sample: { rows: 1 }\nfilters: [{ column: age, missing: false }]",
  });
  const { run } = await profile(RECORDS, { setup: join(folder, "a.assay.yml"), sample: { method: "all" } });
  expect(run).toMatchObject({ precision: "exact", evaluatedRows: 2 });
  await expect(profile(RECORDS, { sampel: {} } as Options)).rejects.toThrow(
    'The nearest known key is "sample"',
  );
});

test("a call reports its progress and can be cancelled, without disturbing another", async () => {
  const controller = new AbortController();
  const onProgress: Options["onProgress"] = ({ stage }) => {
    if (stage === "Measuring columns") controller.abort();
  };
  const other = profile(RECORDS);
  await expect(profile(RECORDS, { signal: controller.signal, onProgress })).rejects.toMatchObject({
    code: "cancelled",
  });
  expect((await other).columns[0]?.missing).toBe(1);
});
