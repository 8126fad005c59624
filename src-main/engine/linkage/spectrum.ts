import type { LinkageColumn, PairCount } from "../../../src-shared/schema/linkage.ts";
import type { Job } from "../db/job.ts";
import { exactNumber } from "../db/scalars.ts";
import { Distribution } from "../measure/distribution.ts";

/** How many values occur `n` times, by ascending `n`. A billion rows give at most 45,000 entries. */
export type Spectrum = { n: number; values: number }[];

/** From a relation with a row for each value and its count `n`. */
export function readSpectrum(job: Job, frequencies: string): Promise<Spectrum> {
  return job.all(`SELECT n, count(*) AS "values" FROM ${frequencies} GROUP BY n ORDER BY n`);
}

export function pairsAmong(rows: number): bigint {
  return (BigInt(rows) * BigInt(rows - 1)) / 2n;
}

export function pairsIn(spectrum: Spectrum): bigint {
  return spectrum.reduce((sum, { n, values }) => sum + pairsAmong(n) * BigInt(values), 0n);
}

export function rowsIn(spectrum: Spectrum): number {
  return spectrum.reduce((sum, { n, values }) => sum + n * values, 0);
}

export function valuesIn(spectrum: Spectrum): number {
  return spectrum.reduce((sum, { values }) => sum + values, 0);
}

export function pairCount(pairs: bigint): PairCount {
  return exactNumber(String(pairs));
}

type FrequencyFigures = Pick<LinkageColumn, "meanFrequency" | "sdFrequency" | "frequencyQuantiles" | "skew">;

export function frequencyFigures(spectrum: Spectrum, quantiles: readonly number[]): FrequencyFigures {
  const [rows, distinct] = [rowsIn(spectrum), valuesIn(spectrum)];
  if (distinct === 0) return { meanFrequency: null, sdFrequency: null, frequencyQuantiles: [], skew: [] };
  const frequencies = new Distribution(
    Float64Array.from(spectrum, ({ n }) => n),
    Float64Array.from(spectrum, ({ values }) => values),
  );
  // In whole numbers, so that the subtraction loses nothing.
  const squares = 2n * pairsIn(spectrum) + BigInt(rows);
  const spread = BigInt(distinct) * squares - BigInt(rows) ** 2n;
  return {
    meanFrequency: rows / distinct,
    sdFrequency: Math.sqrt(Number(spread)) / distinct,
    frequencyQuantiles: quantiles.map((quantile) =>
      frequencies.percentile(Number((quantile * 100).toPrecision(15))),
    ),
    skew: doublingBands(spectrum, frequencies.min, frequencies.max),
  };
}

/** The bands 1, 2, 3 to 4, 5 to 8 and so on, from the least frequency to the greatest. */
function doublingBands(spectrum: Spectrum, least: number, greatest: number): LinkageColumn["skew"] {
  const bands: LinkageColumn["skew"] = [];
  for (let [from, to] = [1, 1]; from <= greatest; [from, to] = [to + 1, to * 2]) {
    const within = spectrum.filter(({ n }) => n >= from && n <= to);
    if (to >= least) bands.push({ from, to, values: valuesIn(within), rows: rowsIn(within) });
  }
  return bands;
}
