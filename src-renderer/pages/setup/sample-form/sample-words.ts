import type { FullSample } from "../../../../src-shared/sampling.ts";
import type { Scope } from "../../../../src-shared/schema/sample.ts";
import { counted, formatCount, listed } from "../../../../src-shared/wording/numbers.ts";

export const METHOD_NAMES: Record<FullSample["method"], string> = {
  random: "Random",
  first: "First rows",
  "equal-per-value": "Equal per value",
  all: "Every row",
};

export const VALUES_NAMES = { read: "Read", metadata: "Metadata only" } as const;

/** The files, partitions and range that a scope narrows to; empty for the whole source. */
export function describePart({ files, partitions = {}, rows }: Scope = {}): string {
  return [
    ...(files ? [counted(files.length, "file")] : []),
    ...Object.entries(partitions).map(([column, values]) => `${column} ${listed(values)}`),
    ...(rows ? [`Rows ${formatCount(rows.from)} to ${formatCount(rows.to)}`] : []),
  ].join(" · ");
}
