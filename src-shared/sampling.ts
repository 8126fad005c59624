import type { Sample } from "./schema/sample.ts";

/** What the app starts with. The command line and the library read every row unless asked to sample. */
export const DEFAULT_SAMPLE = { method: "random", rows: 100_000, seed: 1 } as const satisfies Sample;

export type FullSample = Sample & Required<Pick<Sample, "method" | "rows" | "seed">>;

export function fullSample(sample: Sample | undefined): FullSample {
  return {
    ...sample,
    method: sample === undefined ? "all" : (sample.method ?? DEFAULT_SAMPLE.method),
    rows: sample?.rows ?? DEFAULT_SAMPLE.rows,
    seed: sample?.seed ?? DEFAULT_SAMPLE.seed,
  };
}
