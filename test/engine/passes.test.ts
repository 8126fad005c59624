import { afterEach, expect, test, vi } from "vitest";
import { FrequencyTable } from "../../src-main/engine/counts/frequency-table.ts";
import { DatabaseError } from "../../src-main/engine/db/database-error.ts";
import type { Progress } from "../../src-shared/progress.ts";
import type { Setup } from "../../src-shared/schema/setup.ts";
import { named, Workbench } from "./workbench.ts";

const bench = new Workbench();
afterEach(() => vi.restoreAllMocks());

const TABLE = `SELECT i // 2 AS pair, i % 3 AS side, nullif(i % 5, 0) AS x, nullif(i % 7, 0) AS y, (i % 50) || ',5' AS said,
  TIMESTAMP '2024-01-01' + to_hours(i // 2) AS at, "at" + INTERVAL 1 HOUR AS done FROM range(900) t(i)`;
const DAILY = { window: "day", column: "at" } as const;

test.each<[Setup, string[]]>([
  [{ key: ["pair", "side"] }, ["Measure each column", "Compare rows", "Compare keys", "Relate columns"]],
  [
    { grain: DAILY, intervals: [["at", "done"]] },
    [
      "Count the grain's column",
      "Measure each column",
      "Compare rows",
      "Relate columns",
      "Measure at to done",
    ],
  ],
  [
    { scope: { rows: { from: 1, to: 1000 } } },
    ["Measure each column", "Compare rows", "Relate columns", "Count each file's rows"],
  ],
  [{ filters: [{ column: "said", min: 10 }] }, ["Read the filter's text", "Read every row"]],
  [
    {
      filters: [{ column: "side", is: 1 }],
      sample: { method: "equal-per-value", column: "x", rows: 50 },
      grain: DAILY,
    },
    ["Count the filtered rows", "Choose rows for each value", "Draw the sample", "Count the grain's column"],
  ],
])("under %j the files are read by the plan's passes, and by nothing else", async (setup, purposes) => {
  const files = [await bench.write(TABLE), await bench.write(`SELECT * EXCLUDE (y) FROM (${TABLE})`)];
  let stage: Progress | undefined;
  const reading = new Set<Progress | undefined>();
  const dataset = await bench.open(files, {
    keep: "loaded",
    onQuery: (sql) => sql.includes("read_parquet(") && reading.add(stage),
  });
  const plan = await dataset.plan(setup);
  expect(plan.passes.map(({ purpose }) => purpose)).toEqual(purposes);
  expect(plan.summary).toMatch(new RegExp(`^${purposes.length} (sampling )?passes`));
  reading.clear();
  // A stage's first report is the one with no fraction.
  await dataset.run(setup, {
    onProgress: (progress) => (stage = progress.fraction === null ? progress : stage),
  });
  expect([...reading].map((each) => each?.readsSource)).toEqual(purposes.map(() => true));
});

test("a fault of Assay's own ends the run, in a measure, a judge or a check", async () => {
  const dataset = await bench.open(bench.csv("a,b\nx,y\nz,w\n"));
  const first = vi.spyOn(FrequencyTable.prototype, "first");
  for (const failingStage of ["Measuring columns", "Judging"]) {
    const onProgress = ({ stage }: Progress) =>
      stage === failingStage && first.mockRejectedValue(new TypeError("A bug"));
    await expect(dataset.run({}, { onProgress })).rejects.toThrow("A bug");
    first.mockReset();
  }
  vi.spyOn(FrequencyTable.prototype, "aggregate").mockRejectedValue(new TypeError("A bug"));
  await expect(dataset.check({ columns: { a: { min: 1 } } })).rejects.toThrow("A bug");
});

test("a column on which the database fails a judge is not clean", async () => {
  const dataset = await bench.open(bench.csv("a,n\nx,1\nz,2\n"));
  const failure = new DatabaseError(new Error("Conversion Error: no"));
  const onProgress = ({ stage }: Progress) =>
    stage === "Judging" && vi.spyOn(FrequencyTable.prototype, "first").mockRejectedValue(failure);
  bench.allowUnavailable();
  const report = await dataset.run({}, { onProgress });
  expect(report.verdict.cleanColumns).toBe(1);
  expect(named(report.columns, "a").unavailable).toBe("Conversion Error: no");
  expect(report.coverage.limits.map(({ subject }) => subject)).toEqual(["a"]);
});

test("closing a scratch stops its queries, and drops its tables and those of the scratches inside it", async () => {
  let endless: Promise<unknown> | undefined;
  const failing = bench.sql.scoped(async (job) => {
    await job.within().store("inner", "SELECT 1");
    endless = job.one("SELECT sum(hash(i)) FROM range(1e15::BIGINT) t(i)").catch((error: unknown) => error);
    await job.store("outer", "SELECT error('No')");
  });
  await expect(failing).rejects.toBeInstanceOf(DatabaseError);
  expect(await endless).toMatchObject({ code: "cancelled" });
  expect(await bench.sql.count("duckdb_tables()")).toBe(0);
});
