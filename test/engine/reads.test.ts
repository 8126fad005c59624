import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import type { Dataset } from "../../src-main/engine/dataset/dataset.ts";
import type { Setup } from "../../src-shared/schema/setup.ts";
import { findingRows, named, requestFor, rowsOf, Workbench } from "./workbench.ts";

const bench = new Workbench();

const TABLE = `SELECT i // 2 AS pair, i % 2 AS side, ['a', 'A', 'b'][i % 3 + 1] AS kind,
  if(i % 10 = 0, NULL, i % 7) AS x, if(i % 4 = 0, NULL, i % 9) AS y FROM range(5000) t(i)`;
const SAMPLE: Setup = { sample: { rows: 500, seed: 1 } };
const MISSING_X = { type: "missing" as const, columns: ["x"] };

/** Runs a setup, and holds the real reads against the plan's. */
async function expectPlanKept(dataset: Dataset, setup: Setup, action: string, passes: number) {
  const plan = await dataset.plan(setup);
  expect({ action: plan.action, passes: plan.passes.length }).toEqual({ action, passes });
  expect(await bench.readsDuring(() => dataset.run(setup))).toHaveLength(passes);
}

test("a Parquet file in place is read once per column, once for all that needs whole rows, and once for a glance", async () => {
  const dataset = await bench.open(await bench.write(TABLE), { keep: "loaded" });
  expect((await dataset.plan({})).passes.map(({ purpose }) => purpose)).toEqual([
    "Measure each column",
    "Compare rows",
    "Relate columns",
  ]);
  // The columns of a small table share a pass for each of their two types.
  expect(await bench.readsDuring(() => dataset.run({}))).toHaveLength(2 + 1 + 1);
  const large = await bench.open(await bench.write(TABLE.replace("5000", "300000")), { keep: "loaded" });
  const [look, ...passes] = await bench.readsDuring(() => large.run({}));
  expect(look).toMatch(/LIMIT 16384\)$/);
  // The glance no longer takes in every row, so it takes a count to see that y decides kind.
  expect(passes).toHaveLength(5 + 1 + 2);
});

describe.each(["t.parquet", "t.csv"])("%s", (name) => {
  async function opened(options = {}) {
    const path = await bench.write(TABLE, name);
    const dataset = await bench.open(path, options);
    await dataset.preview(undefined);
    return { path, dataset };
  }

  test("planning reads nothing, and every row takes one pass", async () => {
    const { dataset } = await opened();
    expect(
      await bench.readsDuring(() => dataset.plan({ ...SAMPLE, filters: [{ column: "x", min: 2 }] })),
    ).toEqual([]);
    await expectPlanKept(dataset, {}, "every-row", 1);
    expect(dataset.kept()?.rows).toBe(5000);
  });

  test("a new seed, size or scope reads again; an earlier setup finds its report", async () => {
    const { dataset } = await opened();
    await expectPlanKept(dataset, SAMPLE, "sample", 1);
    await expectPlanKept(dataset, { sample: { rows: 500, seed: 2 } }, "sample", 1);
    await expectPlanKept(dataset, { sample: { rows: 600, seed: 1 } }, "sample", 1);
    await expectPlanKept(dataset, { sample: { method: "first", rows: 600 } }, "sample", 1);
    await expectPlanKept(dataset, { ...SAMPLE, scope: { rows: { from: 11, to: 4000 } } }, "sample", 1);
    const narrowPasses = name.endsWith("csv") ? 1 : 2;
    await expectPlanKept(
      dataset,
      { ...SAMPLE, filters: [{ column: "side", is: 1 }] },
      "sample",
      narrowPasses,
    );
    await expectPlanKept(
      dataset,
      { sample: { method: "equal-per-value", column: "kind", rows: 30 } },
      "sample",
      narrowPasses,
    );
    await dataset.release();
    await expectPlanKept(
      dataset,
      { sample: { seed: 1, rows: 500, method: "random" }, read: {} },
      "cached-report",
      0,
    );
  });

  test("rows that were browsed serve a run", async () => {
    const { dataset } = await opened();
    const { fingerprint } = (await dataset.preview(undefined)).source;
    await dataset.openRows({ setup: {}, fingerprint, selection: { type: "all" }, allowRead: true });
    await expectPlanKept(dataset, {}, "kept-rows", 0);
  });

  test("trying filters on rows that were browsed reads nothing, and tells Setup of one that matches nothing", async () => {
    const { dataset } = await opened();
    const { fingerprint } = (await dataset.preview(undefined)).source;
    const browse = async (setup: Setup, allowRead = false) =>
      (await dataset.openRows({ setup, fingerprint, selection: { type: "all" }, allowRead })).total;
    await browse({}, true);
    const nothing = { filters: [{ column: "side", is: 2 }] };
    expect([await browse({ filters: [{ column: "side", is: 1 }] }), await browse(nothing)]).toEqual([
      2500, 0,
    ]);
    expect((await dataset.plan({ ...SAMPLE, ...nothing })).problems.map(({ field }) => field)).toEqual([
      "filters",
    ]);
  });

  test("with the source deleted, a sample's drill-down and export still work", async () => {
    const { path, dataset } = await opened();
    const report = await dataset.run(SAMPLE);
    rmSync(path);
    const rows = await rowsOf({ dataset, report }, MISSING_X);
    expect(rows).toHaveLength(named(report.columns, "x").missing ?? -1);
    expect(rows.every(({ number }) => number % 10 === 1)).toBe(true);
    const to = { path: join(bench.folder, "out.csv"), replace: false };
    expect((await dataset.exportRows(requestFor(report, MISSING_X), to)).rows).toBe(rows.length);
    await dataset.release();
    await expect(rowsOf({ dataset, report }, MISSING_X, { allowRead: true })).rejects.toThrow(
      /no longer there/,
    );
  });

  test("released rows are read again only with leave, and are the same rows", async () => {
    const { dataset } = await opened();
    const profiled = { dataset, report: await dataset.run(SAMPLE) };
    const before = await rowsOf(profiled, MISSING_X);
    await dataset.release();
    expect(dataset.kept()).toBeNull();
    const refused = () => expect(rowsOf(profiled, MISSING_X)).rejects.toMatchObject({ code: "needs-read" });
    expect(await bench.readsDuring(refused)).toEqual([]);
    expect(await rowsOf(profiled, MISSING_X, { allowRead: true })).toEqual(before);
    expect(await bench.readsDuring(() => rowsOf(profiled, MISSING_X))).toEqual([]);
  });

  test("the least recently used rows leave first, and rows over the budget are not kept", async () => {
    const { dataset: sizing } = await opened();
    await sizing.run(SAMPLE);
    const { dataset } = await opened({ rowBudget: (sizing.kept()?.bytes ?? 0) * 2.5 });
    const run = async (seed: number) => ({
      dataset,
      report: await dataset.run({ sample: { rows: 500, seed } }),
    });
    const [first, second] = [await run(1), await run(2)];
    await rowsOf(first, MISSING_X);
    await run(3);
    await dataset.run({});
    expect(dataset.kept()?.rows).toBe(1000);
    expect(await bench.readsDuring(() => rowsOf(first, MISSING_X))).toEqual([]);
    await expect(rowsOf(second, MISSING_X)).rejects.toMatchObject({ code: "needs-read" });
  });
});

test("a changed source gets a new report, and the old one opens only the rows that it counted", async () => {
  const path = bench.csv("id,x\n1,\n2,5\n");
  const old = await bench.profile(path);
  appendFileSync(path, "3,\n");
  expect(findingRows(await old.dataset.run({}))).toEqual({ "mostly-missing": 2 });
  expect(await rowsOf(old, MISSING_X)).toHaveLength(1);
  await old.dataset.release();
  await expect(rowsOf(old, MISSING_X, { allowRead: true })).rejects.toMatchObject({ code: "source-changed" });
});

test("a metadata-only run reads no value, and says so", async () => {
  const dataset = await bench.open(await bench.write(`SELECT *, NULL::INT AS never FROM (${TABLE})`));
  await expectPlanKept(dataset, { values: "metadata" }, "footers", 0);
  const report = await dataset.run({ values: "metadata" });
  expect(report.run).toMatchObject({ precision: "metadata", totalRows: 5000, evaluatedRows: 0 });
  expect(named(report.columns, "x")).toMatchObject({
    missing: 500,
    min: 0,
    max: 6,
    distinct: null,
    mean: null,
  });
  expect(findingRows(report)).toEqual({ "always-missing:never": 5000 });
  expect(await rowsOf({ dataset, report }, MISSING_X, { allowRead: true })).toHaveLength(500);
});

test("a cancel stops the run, and the next one works", async () => {
  const dataset = await bench.open(await bench.write(TABLE));
  const cancel = new AbortController();
  const onProgress = ({ stage }: { stage: string }) => {
    if (stage === "Measuring columns") cancel.abort();
  };
  await expect(dataset.run({}, { signal: cancel.signal, onProgress })).rejects.toMatchObject({
    code: "cancelled",
  });
  expect((await dataset.run({})).run.evaluatedRows).toBe(5000);
});

test("a cancel interrupts a query that would never end", async () => {
  const { Job } = await import("../../src-main/engine/db/job.ts");
  const job = new Job(bench.sql.database, { signal: AbortSignal.timeout(50) });
  await expect(job.one("SELECT sum(hash(i)) FROM range(1e15::BIGINT) t(i)")).rejects.toMatchObject({
    code: "cancelled",
  });
});
