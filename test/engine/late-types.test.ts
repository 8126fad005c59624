import { expect, test } from "vitest";
import { Workbench } from "./workbench.ts";

const bench = new Workbench();
const filters = [{ column: "n", is: "unknown" }];
const ones = `n\n${"1\n".repeat(25_000)}`;

test("a filter may seek a word that the first rows do not hold", async () => {
  const { report } = await bench.profile(bench.csv(`${ones}unknown\nunknown\n`), { filters });
  expect(report.run.evaluatedRows).toBe(2);
});

test("once every row is known to be a number, the plan refuses the word", async () => {
  const { dataset } = await bench.profile(bench.csv(ones));
  expect((await dataset.plan({ filters })).problems).toEqual([
    { field: "filters.0", message: 'The filter on "n" needs a number.' },
  ]);
});
