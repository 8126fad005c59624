import type { Gaps, Segment } from "../schema/segments.ts";
import type { Grain } from "../schema/time-setup.ts";
import { counted, formatCount, listed } from "../wording/numbers.ts";
import { THIN_ROWS } from "./rates.ts";

/** "by day of placed", "by file". */
export function grainText(grain: Grain): string {
  if (grain === "file") return "by file";
  if ("chunk" in grain) return `in chunks of ${counted(grain.chunk, "row")}`;
  return "window" in grain ? `by ${grain.window} of ${grain.column}` : `by ${grain.partition}`;
}

/** What to say beside a segment's label. */
export function segmentMarks({ partial, thin, apart, totalRows, evaluatedRows }: Segment): string[] {
  return [
    ...(partial ? ["partial"] : []),
    ...(apart === "stray" ? ["stray"] : []),
    ...(evaluatedRows === 0 && totalRows > 0 ? ["not sampled"] : thin ? ["thin"] : []),
  ];
}

/** How many segments a sample reached thinly or not at all; null when it reached every one well. */
export function reachText(segments: readonly Segment[]): string | null {
  const thin = segments.filter((segment) => segment.thin && segment.evaluatedRows > 0).length;
  const missed = segments.filter((segment) => segment.totalRows > 0 && segment.evaluatedRows === 0).length;
  const parts = [
    ...(thin > 0 ? [`${formatCount(thin)} thinly (under ${THIN_ROWS} rows)`] : []),
    ...(missed > 0 ? [`${formatCount(missed)} not at all`] : []),
  ];
  return parts.length > 0
    ? `of ${counted(segments.length, "segment")}, the sample reached ${listed(parts)}`
    : null;
}

/** "Of 121 expected windows: 3 empty, in 1 gap." */
export function gapsText({ expected, empty, notSampled, outOfScope, runs, problem }: Gaps): string {
  if (problem !== null) return problem;
  const windows = counted(expected ?? 0, "expected window");
  if (runs.length === 0) return `No gaps in ${windows}.`;
  const kinds = Object.entries({ empty, "not sampled": notSampled, "out of scope": outOfScope });
  const parts = kinds.flatMap(([kind, count]) => (count ? [`${formatCount(count)} ${kind}`] : []));
  return `Of ${windows}: ${listed(parts)}, in ${counted(runs.length, "gap")}.`;
}
