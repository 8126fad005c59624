import type { Check } from "../schema/checks.ts";
import type { Finding } from "../schema/finding.ts";
import type { ColumnProfile } from "../schema/column-profile.ts";
import type { Selection } from "../schema/selection.ts";
import { checkName, freeName } from "./names.ts";
import { shapePattern } from "./shape-pattern.ts";

/** Findings about the files, which no rule on rows can watch, and those that come from a rule already. */
const NO_CHECK = new Set<string>([
  ...["malformed-rows", "repeated-names", "type-mismatch", "totals-row", "unparsed-times"],
  ...[
    "repeated-key",
    "incomplete-key",
    "required-missing",
    "not-allowed",
    "out-of-range",
    "unparsed-numbers",
  ],
]);

/** Whether to offer "Make it a check". If so, `checks.fromFinding` gives the check. */
export function canBecomeCheck({ kind, rows, selection }: Finding): boolean {
  const readingDecides = selection.type === "test" && selection.test === "keeps-text";
  return rows > 0 && !NO_CHECK.has(kind) && !readingDecides;
}

/** A check's name for a finding, which none of `checks` has. */
export function nameFor({ columns }: Finding, words: string, checks: readonly Check[]): string {
  return freeName(checkName(...(columns.length === 1 ? columns : []), words), checks);
}

/** The check that fails on a finding's rows; null where it takes SQL to say it. */
export function plainCheckFor(
  finding: Finding,
  profiles: readonly ColumnProfile[],
  checks: readonly Check[],
): Check | null {
  const { kind, selection, columns } = finding;
  const [column = ""] = columns;
  const name = (words: string): string => nameFor(finding, words, checks);
  const on = columns.length === 1 ? { column } : { columns };
  if (selection.type === "missing" || kind === "always-missing" || kind === "missing-in-files")
    return { name: name("present"), type: "not_null", ...on };
  if (selection.type === "repeated") return { name: name("unique"), type: "unique", ...on };
  if (selection.type === "shape")
    return { name: name("shape"), type: "pattern", column, pattern: shapePattern(selection.shape) };
  if (kind === "codes-as-text")
    return { name: name("digits"), type: "pattern", column, pattern: shapePattern("9") };
  if (kind === "numbers-as-text")
    return { name: name("number"), type: "reads_as", column, readAs: "decimal" };
  const median = profiles.find((profile) => profile.name === column)?.p50;
  if (kind !== "far-outliers" || typeof median !== "number") return null;
  return { name: name("range"), type: "range", column, ...boundsInside(selection, median) };
}

/** Far outliers lie beyond a wide gap. Each bound is a round number in that gap. */
function boundsInside(selection: Selection, median: number): { min?: number; max?: number } {
  const bounds: { min?: number; max?: number } = {};
  for (const side of selection.type === "any" ? selection.of : [selection]) {
    if (side.type !== "range") continue;
    const far = Number(side.from ?? side.to);
    const step = 10 ** Math.floor(Math.log10(Math.abs(far - median) / 4));
    const steps = Number((far / step).toPrecision(15));
    const inside = side.from === null ? Math.floor(steps) + 1 : Math.ceil(steps) - 1;
    bounds[side.from === null ? "min" : "max"] = Number((inside * step).toPrecision(15));
  }
  return bounds;
}
