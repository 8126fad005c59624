import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { replay } from "../../src-main/engine/dataset/replay.ts";
import { listRuns, recordRun } from "../../src-main/engine/store/history.ts";
import type { CheckRun } from "../../src-shared/schema/check-results.ts";
import { Workbench } from "../engine/workbench.ts";
import { numbersOf, openedRows, runChecks, type Unnamed } from "./checking.ts";

const bench = new Workbench();
afterEach(() => vi.unstubAllEnvs());

interface Cells {
  n: number | null;
  text: string | null;
}
type Breaks = (row: Cells, judged: Cells[], all: Cells[]) => boolean;

const small = fc.integer({ min: -3, max: 3 });
const word = fc.constantFrom("a", "A", "it's", "a,b", "é1", "--");
const cells = fc.record({ n: fc.option(small, { freq: 4 }), text: fc.option(word, { freq: 4 }) });

/** Each check beside the same rule in JavaScript. */
function rules(low: number, values: string[]): [Unnamed, Breaks][] {
  return [
    [{ type: "not_null", columns: ["n", "text"] }, ({ n, text }) => n === null || text === null],
    [
      { type: "unique", columns: ["n", "text"] },
      ({ n, text }, judged) =>
        n !== null && text !== null && judged.filter((row) => row.n === n && row.text === text).length > 1,
    ],
    [
      { type: "accepted_values", column: "text", values },
      ({ text }) => text !== null && !values.includes(text),
    ],
    [
      { type: "range", column: "n", min: low, max: low + 1.5 },
      ({ n }) => n !== null && (n < low || n > low + 1.5),
    ],
    [
      { type: "pattern", column: "text", pattern: "^[a-z']+$" },
      ({ text }) => text !== null && !/^[a-z']+$/.test(text),
    ],
    [
      { type: "relationships", column: "n", to: "parents", toColumn: "id" },
      ({ n }) => n !== null && ![0, 1].includes(n),
    ],
    [
      { type: "custom_sql", query: "select * from data where n > length(text)" },
      ({ n, text }) => n !== null && text !== null && n > text.length,
    ],
  ];
}

test("failedRows, the opened rows and the replayed query agree with the rule in JavaScript", async () => {
  vi.stubEnv("ASSAY_HOME", bench.folder);
  const setup = { tables: { parents: await bench.write("SELECT unnest([0, 1, NULL]) AS id") } };
  const cases = fc.record({
    rows: fc.array(cells, { minLength: 8, maxLength: 30 }),
    low: small,
    values: fc.array(word, { minLength: 1, maxLength: 3 }),
    above: fc.option(small, { freq: 2 }),
    extension: fc.constantFrom("parquet", "parquet", "jsonl"),
  });
  let files = 0;
  const property = fc.asyncProperty(cases, async ({ rows, low, values, above, extension }) => {
    const tuples = rows.map(
      ({ n, text }) => `(${n}::INT, ${text === null ? "NULL" : `$$${text}$$`}::VARCHAR)`,
    );
    const path = await bench.write(
      `FROM (VALUES ${tuples.join(", ")}) t(n, text)`,
      `random-${++files}.${extension}`,
    );
    const dataset = await bench.open(path, { keep: "loaded" });
    const where = above === null ? {} : { where: `n > ${above}` };
    const judged = rows.filter(({ n }) => above === null || (n !== null && n > above));
    const pairs = rules(low, values);
    const report = await runChecks(
      dataset,
      pairs.map(([check]) => ({ ...check, ...where })),
      setup,
    );
    await recordRun({ setupPath: path }, report);
    const [run] = (await listRuns({ setupPath: path }, 1)) as [CheckRun];

    for (const [at, result] of report.results.entries()) {
      const expected = rows.flatMap((row, place) =>
        judged.includes(row) && pairs[at]?.[1](row, judged, rows) ? [place + 1] : [],
      );
      expect(result, result.type).toMatchObject({ failedRows: expected.length, judgedRows: judged.length });
      expect(numbersOf(await openedRows(dataset, report, result)), result.type).toEqual(expected);
      expect((await replay(dataset, setup, run, result.name)).now.failedRows, result.type).toBe(
        expected.length,
      );
    }
    await dataset.close();
  });
  await fc.assert(property, { seed: 6, numRuns: 6, endOnFailure: true });
});
