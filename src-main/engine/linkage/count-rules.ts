import { partText } from "../../../src-shared/linkage/rule-parts.ts";
import type { RulePart } from "../../../src-shared/schema/blocking.ts";
import type { BlockingRule } from "../../../src-shared/schema/linkage.ts";
import { mapFewAtOnce } from "../db/all-settled.ts";
import type { Job } from "../db/job.ts";
import { countNewPairs } from "./new-pairs.ts";
import { blocksOf, withRuleKeys } from "./rule-keys.ts";
import { pairCount, pairsAmong, pairsIn, readSpectrum, type Spectrum } from "./spectrum.ts";
import { allPresent, type LinkageRows } from "./written-values.ts";

const LARGEST_LISTED = 5;

interface Alone extends Pick<BlockingRule, "leftOut" | "largest"> {
  /** Of the blocks that make a pair. */
  sizes: Spectrum;
}

/** What each rule costs, alone and after the rules before it. */
export function countRules(job: Job, rows: LinkageRows, rules: RulePart[][]): Promise<BlockingRule[]> {
  job.startStage("Counting pairs", !rows.inMemory);
  return withRuleKeys(job, rows, rules.flat(), async ({ table, keysOf }) => {
    const keyed = rules.map((parts) => ({
      parts,
      keys: keysOf(parts),
      blocks: job.database.newName("blocks"),
    }));
    let counted: ((typeof keyed)[number] & Alone)[];
    let added: bigint[];
    try {
      counted = await mapFewAtOnce(keyed, async (rule) => ({
        ...rule,
        ...(await countAlone(job, table, rule.keys, rule.blocks)),
      }));
      added = await countNewPairs(job, { table, count: rows.count }, counted);
    } finally {
      await job.drop(keyed.map(({ blocks }) => blocks));
    }
    const all = pairsAmong(rows.count);
    const avoided = (pairs: bigint): number => (all === 0n ? 0 : Number(all - pairs) / Number(all));
    let total = 0n;
    return counted.map(({ parts, sizes, leftOut, largest }, at) => {
      const [pairs, newPairs] = [pairsIn(sizes), added[at] ?? 0n];
      total += newPairs;
      return {
        columns: parts.map(partText),
        parts,
        pairs: pairCount(pairs),
        newPairs: pairCount(newPairs),
        totalPairs: pairCount(total),
        avoided: avoided(pairs),
        totalAvoided: avoided(total),
        leftOut,
        largest,
      };
    });
  });
}

/** Makes the table `blocks`, of the keys that make a pair. */
async function countAlone(job: Job, table: string, keys: string[], blocks: string): Promise<Alone> {
  await job.run(`CREATE TABLE ${blocks} AS FROM ${blocksOf(table, keys)} WHERE n > 1`);
  const { leftOut } = await job.one<{ leftOut: number }>(
    `SELECT count(*) AS "leftOut" FROM ${table} WHERE NOT ${allPresent(keys)}`,
  );
  const largest = await job.all<{ n: number } & Record<string, string | number>>(
    `FROM ${blocks} ORDER BY n DESC, ${keys.join(", ")} LIMIT ${LARGEST_LISTED}`,
  );
  return {
    sizes: await readSpectrum(job, blocks),
    leftOut,
    largest: largest.map((block) => ({
      values: keys.map((key) => String(block[key])),
      count: block.n,
      pairs: pairCount(pairsAmong(block.n)),
    })),
  };
}
