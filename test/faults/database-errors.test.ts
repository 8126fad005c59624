import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { toErrorData } from "../../src-shared/assay-error.ts";
import { named, rowsOf, Workbench } from "../engine/workbench.ts";

const bench = new Workbench();
const MIB = 1024 ** 2;

test.each(["parquet", "csv", "jsonl"])(
  "too little memory for %s ends the run, and says what to do",
  async (format) => {
    const query = "SELECT i, repeat(md5(i::VARCHAR), 100000) AS note FROM range(8) AS t(i)";
    const path = await bench.write(query, `a.${format}`);
    await expect(bench.profile(path, {}, { memoryLimit: 8 * MIB })).rejects.toMatchObject({
      code: "out-of-memory",
      message: expect.stringMatching(/^This needs more than the 8.0 MiB .* raise --memory-limit\.$/),
    });
  },
);

test("a damaged Parquet page is named in plain words, in the first rows and in the report", async () => {
  bench.allowUnavailable();
  const path = await bench.write("SELECT i AS id, md5(i::VARCHAR) AS token FROM range(5000) AS t(i)");
  writeFileSync(path, readFileSync(path).fill(0xff, 4, 200));
  const { dataset, report } = await bench.profile(path);
  expect(named(report.columns, "id").unavailable).toBe(
    "the file is damaged there; export or download it again",
  );
  expect(named(report.columns, "token").distinct).toBe(5000);
  const { columns, rows } = await dataset.preview(undefined);
  expect(columns.map(({ damaged }) => damaged)).toEqual([true, undefined]);
  expect(rows[1]?.cells[1]).toBe("c4ca4238a0b923820dcc509a6f75849b");
  const app = await bench.profile(path, { sample: { rows: 100 } });
  expect(app.report.columns.map(({ distinct }) => distinct)).toEqual([null, 100]);
  const browsed = await rowsOf(
    { dataset: await bench.open(path), report },
    { type: "all" },
    { allowRead: true },
  );
  expect([browsed.length, browsed[1]?.cells]).toEqual([5000, ["c4ca4238a0b923820dcc509a6f75849b"]]);

  const alone = await bench.write("SELECT i FROM range(5000) AS t(i)");
  writeFileSync(alone, readFileSync(alone).fill(0xff, 4, 200));
  await expect((await bench.open(alone)).preview(undefined)).rejects.toThrow(
    /cannot be read as Parquet.*download it again\.$/,
  );
});

const INTERNAL =
  "INTERNAL Error: Attempted to access index -1\n\nStack Trace:\n\nlibduckdb.so(_ZN6duckdb9Exception)";

test("an internal error of DuckDB is one line with no stack trace, and the database goes on", async () => {
  const failed = bench.sql.use("", () => Promise.reject(new Error(INTERNAL)));
  expect(await failed.catch(toErrorData)).toEqual({
    code: "internal",
    message:
      "Assay met an unexpected error (INTERNAL Error: Attempted to access index -1). Check that the source is whole, and try again.",
  });
  expect(bench.sql.database.isLost).toBe(false);
});

// No known query ends DuckDB, so the connection is made to answer as one that has ended does.
test("a database that DuckDB has invalidated is known to be lost", async () => {
  const failed = bench.sql.use("", (connection) => {
    connection.run = () => Promise.reject(new Error("FATAL Error: Failed: database has been invalidated"));
    return Promise.reject(new Error(INTERNAL));
  });
  await expect(failed).rejects.toMatchObject({ code: "engine-stopped" });
  expect(bench.sql.database.isLost).toBe(true);
});
