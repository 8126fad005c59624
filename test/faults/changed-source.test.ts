import { copyFileSync, mkdirSync, readFileSync, rmSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { toErrorData } from "../../src-shared/assay-error.ts";
import { assay, expectRefusal } from "../cli/assay.ts";
import { requestFor, Workbench } from "../engine/workbench.ts";

const bench = new Workbench();
const rowsFrom = (first: number): string =>
  `SELECT i AS a, i AS b FROM range(${first}, ${first + 3000}) AS t(i)`;
const CHANGES: Record<string, (path: string, other: string) => void> = {
  deleted: (path) => rmSync(path),
  truncated: (path) => truncateSync(path, statSync(path).size >> 1),
  rewritten: (path, other) => copyFileSync(other, path),
};

describe.each(["parquet", "csv", "jsonl"])("a %s file", (format) => {
  test.each(Object.keys(CHANGES))("that is %s mid-run gives its old numbers or says so", async (change) => {
    const old = await bench.write(rowsFrom(1000), `old.${format}`);
    const other = await bench.write(rowsFrom(5000), `other.${format}`);
    const path = join(bench.folder, `a.${format}`);
    const outcomes = [];
    for (const changeAt of [1, 2, 3, 5, 8]) {
      copyFileSync(old, path);
      let queries = -Infinity;
      const onQuery = (): void => void (++queries === changeAt && CHANGES[change]?.(path, other));
      // With no room for rows, each pass goes back to the file where it can.
      const dataset = await bench.open(path, { onQuery, rowBudget: 0 });
      queries = 0;
      outcomes.push(
        await dataset.run({}).then(
          ({ run, columns }) => [run.totalRows, ...columns.map(({ mean }) => mean)].join(),
          (error) => toErrorData(error).code,
        ),
      );
    }
    expect(outcomes[0]).toBe("source-changed");
    expect(outcomes.filter((each) => each !== "source-changed" && each !== "3000,2499.5,2499.5")).toEqual([]);
  });
});

test("no output replaces a source, even one found in a folder", async () => {
  mkdirSync(join(bench.folder, "parts"));
  const path = bench.csv("a,b\n1,2\n1,2\n", "parts/a.csv");
  const out = ["--out", "parts/../parts/a.csv", "--force"];
  expectRefusal(assay(bench.folder, ["profile", path, "--format", "json", ...out]), "it is a source");
  expectRefusal(
    assay(bench.folder, ["rows", "parts", "--finding", "duplicate-rows", ...out]),
    "it is a source",
  );
  const { dataset, report } = await bench.profile(join(bench.folder, "parts", "*.csv"));
  const exported = dataset.exportRows(requestFor(report, { type: "all" }), { path, replace: true });
  await expect(exported).rejects.toThrow("it is a source");
  expect(readFileSync(path, "utf8")).toBe("a,b\n1,2\n1,2\n");
});
