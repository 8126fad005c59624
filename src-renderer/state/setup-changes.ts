import { MEANT_WHEN_EMPTY } from "../../src-shared/empty-sections.ts";
import { fullSample } from "../../src-shared/sampling.ts";
import type { Report } from "../../src-shared/schema/report.ts";
import type { Setup } from "../../src-shared/schema/setup.ts";

export const EVERY_ROW: Setup = { sample: { method: "all" }, values: undefined };

function isEmpty(value: unknown): boolean {
  return (
    value === undefined || (typeof value === "object" && value !== null && Object.keys(value).length === 0)
  );
}

/** Drops what was cleared, so that a setting put back leaves no trace in the file or in a cache key. */
export function merged<T extends object>(settings: T | undefined, change: Partial<T>): T {
  const entries = Object.entries({ ...settings, ...change });
  return Object.fromEntries(
    entries.filter(([key, value]) =>
      MEANT_WHEN_EMPTY.includes(key) ? value !== undefined : !isEmpty(value),
    ),
  ) as T;
}

export function withNewSeed({ sample }: Setup): Setup {
  const full = fullSample(sample);
  return { sample: { ...full, seed: full.seed + 1 } };
}

export function drawsAtRandom({ sample }: Setup): boolean {
  return ["random", "equal-per-value"].includes(fullSample(sample).method);
}

export function canResample({ run, setup }: Report): boolean {
  return run.precision === "sampled" && drawsAtRandom(setup);
}
