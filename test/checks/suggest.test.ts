import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { suggest } from "../../src-main/engine/checks/suggest.ts";
import { loadSetup } from "../../src-main/engine/store/setup-file.ts";
import { Workbench } from "../engine/workbench.ts";

const bench = new Workbench();
const BIRDSTRIKES = join(import.meta.dirname, "../../node_modules/vega-datasets/data/birdstrikes.csv");

test("a draft is commented, passes on its own data, and its guesses only warn", async () => {
  const dataset = await bench.open(
    await bench.write(`
    SELECT i AS order_id, ['007', 'null', 'a, b', '1.0', 'true', ''][i % 6 + 1] AS "the state", nullif(i % 50, 0) + 10 AS price,
      'AB-' || i % 90 AS sku, CASE WHEN i = 5 THEN 'inf'::DOUBLE ELSE 1 END AS ratio
    FROM range(200) t(i)`),
  );
  const { setup, yaml } = await suggest(dataset, { sample: { rows: 10 } });
  expect(setup.key).toEqual(["order_id"]);
  expect(Object.keys(setup.columns ?? {})).toEqual(["the state", "sku", "ratio"]);
  expect(setup.checks).toMatchObject([
    { type: "row_count", min: 100 },
    { name: "the_state_values", values: ["", "007", "1.0", "a, b", "null", "true"], severity: "warn" },
    { name: "price_range", min: 0, max: 110, severity: "warn" },
    { name: "sku_shape", severity: "warn" },
  ]);
  expect(yaml).toMatch(/^# Drafted from 200 rows[^]*\n# Value sets/);
  expect((await dataset.check(await loadSetup(bench.csv(yaml, "a.assay.yml")))).health).toBe("healthy");
});

test("a draft from one random half of birdstrikes fails no error check on the other ", async () => {
  const [header, ...lines] = readFileSync(BIRDSTRIKES, "utf8").trim().split("\n");
  const [shuffled = []] = fc.sample(fc.shuffledSubarray(lines, { minLength: lines.length }), {
    seed: 6,
    numRuns: 1,
  });
  const half = (from: number, to?: number): string =>
    bench.csv([header, ...shuffled.slice(from, to), ""].join("\n"));
  const { setup } = await suggest(await bench.open(half(0, lines.length / 2)), {});
  const { results } = await (await bench.open(half(lines.length / 2))).check(setup);
  const errorChecks = results.filter(({ severity }) => severity === "error");
  expect(errorChecks.length).toBeGreaterThan(10);
  expect(errorChecks.filter(({ state }) => state !== "passed")).toEqual([]);
});
