import type { LinkageColumn, RuleCost } from "../../../src-shared/schema/linkage.ts";
import { mapFewAtOnce } from "../db/all-settled.ts";
import type { Job } from "../db/job.ts";
import { blockSizes, withRuleKeys } from "./rule-keys.ts";
import { pairCount, pairsIn, rowsIn } from "./spectrum.ts";
import type { LinkageRows } from "./written-values.ts";

const MOST_SUGGESTIONS = 5;
const MOST_COLUMNS_COMBINED = 8;
const MOST_PARTS = 3;

/**
 * Rules that make some pairs but no more than the budget. Those that leave out the fewest rows come first,
 * and of those the loosest, which can miss the fewest matches. A rule grows only while it is over the budget.
 */
export async function suggestRules(
  job: Job,
  rows: LinkageRows,
  columns: readonly LinkageColumn[],
  budget: number,
): Promise<RuleCost[]> {
  const isOver = ({ pairs }: RuleCost): boolean => Number(pairs) > budget;
  // A column of one value splits nothing.
  const singles = columns
    .filter(({ distinct }) => distinct > 1)
    .map(({ name, pairs, missing }): RuleCost => ({ columns: [name], pairs: pairs ?? 0, leftOut: missing }));
  const combinable = singles
    .filter(isOver)
    .toSorted((a, b) => a.leftOut - b.leftOut || Number(a.pairs) - Number(b.pairs))
    .slice(0, MOST_COLUMNS_COMBINED)
    .flatMap((rule) => rule.columns);
  const combined = combinable.length > 1 ? await combine(job, rows, combinable, isOver) : [];
  return [...singles, ...combined]
    .filter((rule) => rule.pairs !== 0 && !isOver(rule))
    .toSorted((a, b) => a.leftOut - b.leftOut || Number(b.pairs) - Number(a.pairs))
    .slice(0, MOST_SUGGESTIONS);
}

function combine(
  job: Job,
  rows: LinkageRows,
  names: string[],
  isOver: (rule: RuleCost) => boolean,
): Promise<RuleCost[]> {
  const partsOf = (columns: string[]): { column: string }[] => columns.map((column) => ({ column }));
  job.startStage("Trying rules", !rows.inMemory);
  return withRuleKeys(job, rows, partsOf(names), async ({ table, keysOf }) => {
    const tried: RuleCost[] = [];
    const holdsOneThatFits = (columns: string[]): boolean =>
      tried.some((rule) => !isOver(rule) && rule.columns.every((name) => columns.includes(name)));
    let level = names.map((name) => [name]);
    for (let parts = 2; parts <= MOST_PARTS; parts++) {
      level = level
        .flatMap((rule) => names.slice(names.indexOf(rule.at(-1) ?? "") + 1).map((name) => [...rule, name]))
        .filter((columns) => !holdsOneThatFits(columns));
      const costs = await mapFewAtOnce(level, async (columns) => {
        const sizes = await blockSizes(job, table, keysOf(partsOf(columns)));
        return { columns, pairs: pairCount(pairsIn(sizes)), leftOut: rows.count - rowsIn(sizes) };
      });
      tried.push(...costs);
    }
    return tried;
  });
}
