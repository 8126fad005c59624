import type { ColumnComparison } from "../schema/comparison.ts";
import type { Scalar } from "../schema/scalar.ts";
import { both, differOnlyByNoise, holdsFractions, type Pair, type Side } from "./column-pair.ts";

const COUNTS = [
  "missing",
  "distinct",
  "empty",
  "blank",
  "nan",
  "infinite",
  "zero",
  "negative",
  "trueCount",
  "falseCount",
] as const;
const SUMMARIES = ["min", "max", "mean", "sd", "p5", "p25", "p50", "p75", "p95", "iqr"] as const;

type Summary = (typeof SUMMARIES)[number];

/** These come from sums and differences, whose rounding follows the size of the values and not their own. */
const DERIVED: Summary[] = ["mean", "sd", "iqr"];

/** The statistics that both sides measured and that differ. */
export function changedStatistics(pair: Pair): ColumnComparison["changes"] {
  const changes: ColumnComparison["changes"] = {};
  const note = (name: string, read: (side: Side) => Scalar | undefined, size?: number): void => {
    const values = both(pair, read);
    if (values === null || values.baseline === values.current) return;
    const { baseline, current } = values;
    const numbers = typeof baseline === "number" && typeof current === "number";
    if (numbers && size !== undefined && differOnlyByNoise(baseline, current, size)) return;
    changes[name] = [baseline, current];
  };

  for (const name of COUNTS) note(name, (side) => side[name]);
  if (pair.baseline.category !== pair.current.category) return changes;
  const fractions = holdsFractions(pair.baseline) || holdsFractions(pair.current);
  for (const name of SUMMARIES) {
    const size = DERIVED.includes(name) ? typicalSize(pair.baseline) : fractions ? 0 : undefined;
    note(name, (side) => side[name], size);
  }
  for (const name of SUMMARIES) note(`length.${name}`, (side) => side.length?.[name], 0);
  if (pair.current.category === "text") {
    note("top.value", (side) => side.top[0]?.value);
    note("top.count", (side) => side.top[0]?.count);
  }
  return changes;
}

function typicalSize({ mean, sd }: Side): number {
  return (typeof mean === "number" ? Math.abs(mean) : 0) + (sd ?? 0);
}
