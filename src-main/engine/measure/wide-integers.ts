import type { ColumnProfile } from "../../../src-shared/schema/column-profile.ts";
import type { Job } from "../db/job.ts";
import { exactNumber } from "../db/scalars.ts";
import { decimalText } from "../values/decimals.ts";
import { percentiles, PERCENTS, type Distribution } from "./distribution.ts";
import type { CountedColumn } from "./tally.ts";

const DECIMALS = 6;
const ONE = 10n ** BigInt(DECIMALS);

/** Statistics of whole numbers that a double would round, in integer arithmetic. */
export async function measureWideIntegers(
  job: Job,
  column: CountedColumn,
  distribution: Distribution,
): Promise<Partial<ColumnProfile>> {
  const wanted = PERCENTS.map((percent) => distribution.locate(percent))
    .flatMap(({ lower, upper }) => [lower, upper])
    .sort((a, b) => b - a);
  const found = new Map<number, bigint>();
  let [rank, sum, squares] = [0, 0n, 0n];
  const sorted = `SELECT value::VARCHAR, n FROM ${column.counts.relation} WHERE value IS NOT NULL ORDER BY value`;
  await job.stream(sorted, ([texts = [], counts = []]) => {
    texts.forEach((text, row) => {
      const value = BigInt(text ?? 0);
      const weighted = value * BigInt(counts[row] ?? 0);
      sum += weighted;
      squares += weighted * value;
      rank += Number(counts[row]);
      while ((wanted.at(-1) ?? Infinity) < rank) found.set(wanted.pop() ?? 0, value);
    });
  });
  const at = (percent: number): bigint => {
    const { lower, upper, hundredths } = distribution.locate(percent);
    const [low, high] = [found.get(lower) ?? 0n, found.get(upper) ?? 0n];
    return low * ONE + ((high - low) * BigInt(hundredths) * ONE) / 100n;
  };
  const count = BigInt(distribution.count);
  const sd = Math.sqrt(Number(count * squares - sum * sum) / Number(count * (count - 1n)));
  const iqr = Number(at(75) - at(25)) / Number(ONE);
  return {
    mean: fixedPoint((sum * ONE) / count),
    sd: Number.isFinite(sd) ? sd : null,
    ...percentiles((percent) => fixedPoint(at(percent))),
    iqr: Number.isFinite(iqr) ? iqr : null,
  };
}

function fixedPoint(scaled: bigint): number | string {
  return exactNumber(decimalText(scaled, DECIMALS).replace(/\.?0*$/, ""));
}
