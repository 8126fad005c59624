import type { FindingKind } from "../finding-kinds.ts";
import type { Check } from "../schema/checks.ts";
import type { ColumnProfile } from "../schema/column-profile.ts";
import type { Finding } from "../schema/finding.ts";
import { watchedSelectionSchema, type Selection } from "../schema/selection.ts";
import { checkName, freeName } from "./names.ts";
import { shapePattern } from "./shape-pattern.ts";

/** Findings about the files or their reading, which no rule on rows can watch, and those that come from a rule already. */
const NO_CHECK = new Set<FindingKind>([
  ...(["malformed-rows", "repeated-names", "type-mismatch", "totals-row", "uncompared-rows"] as const),
  ...(["unread-files", "set-aside-lines", "unclear-layout", "wrong-total"] as const),
  ...(["unparsed-times", "merged-numbers", "guessed-numbers", "guessed-century"] as const),
  ...(["repeated-key", "incomplete-key", "required-missing", "not-allowed"] as const),
  ...(["out-of-range", "unparsed-numbers"] as const),
]);

/** Whether to offer "Make it a check". */
export function canBecomeCheck({ kind, rows }: Finding): boolean {
  return rows > 0 && !NO_CHECK.has(kind);
}

/** The check that fails on exactly a finding's rows, under a name that none of `checks` has. */
export function checkFor(
  finding: Finding,
  profiles: readonly ColumnProfile[],
  checks: readonly Check[],
): Check {
  const { kind, selection, columns } = finding;
  const [column = ""] = columns;
  const profile = profiles.find(({ name }) => name === column);
  const name = (words: string): string =>
    freeName(checkName(...(columns.length === 1 ? columns : []), words), checks);
  const noRows = (watched: unknown): Check => ({
    name: name(`no ${kind}`),
    type: "no_rows",
    selection: watchedSelectionSchema.parse(watched),
  });
  const on = columns.length === 1 ? { column } : { columns };
  if (selection.type === "missing") return { name: name("present"), type: "not_null", ...on };
  if (selection.type === "repeated") return { name: name("unique"), type: "unique", ...on };
  if (selection.type === "shape")
    return {
      name: name("shape"),
      type: "pattern",
      column,
      pattern: shapePattern(selection.shape, ...(selection.others ?? [])),
    };
  if (selection.type === "disagrees") {
    const { column: decided, decidedBy } = selection;
    return {
      name: freeName(checkName(decidedBy, "decides", decided), checks),
      type: "dependency",
      column: decided,
      decidedBy,
    };
  }
  if (selection.type === "values") return noRows({ type: "values", column, values: selection.values });
  if (kind === "codes-as-text")
    return { name: name("digits"), type: "pattern", column, pattern: shapePattern("9") };
  if (selection.type === "test" && selection.test === "not-number")
    return { name: name("number"), type: "reads_as", column, readAs: "decimal" };
  // A range would fail NaN and infinity too.
  if (kind === "far-outliers" && typeof profile?.p50 === "number" && !profile.nan && !profile.infinite)
    return { name: name("range"), type: "range", column, ...boundsInside(selection, profile.p50) };
  if (kind === "single-value") return noRows({ type: "constant", column });
  return noRows(kind === "missing-in-files" ? { type: "absent", column } : selection);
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
