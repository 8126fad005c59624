import type { BlockingRule, Linkage, LinkageColumn } from "../schema/linkage.ts";
import { LEFT_OUT, only, pathWithoutValues } from "./only.ts";
import { setupWithoutValues, sourceWithoutValues } from "./source.ts";

export function linkageWithoutValues(linkage: Linkage): Linkage {
  const { fieldCounts } = linkage;
  return {
    ...only(linkage, "format", "version"),
    source: sourceWithoutValues(linkage.source),
    setup: setupWithoutValues(linkage.setup),
    run: only(linkage.run, "precision", "totalRows", "evaluatedRows"),
    ...only(linkage, "rows", "allPairs", "quantiles", "missingThreshold"),
    columns: linkage.columns.map(columnOf),
    unavailable: linkage.unavailable.map(({ name }) => ({ name, reason: "could not be read" })),
    blocks: linkage.blocks.map(ruleOf),
    suggestions: linkage.suggestions.map((rule) => only(rule, "columns", "pairs", "leftOut")),
    ...(fieldCounts && {
      fieldCounts: {
        ...only(fieldCounts, "expected", "usual", "oddLines"),
        lines: fieldCounts.lines.map((odd) => ({
          file: pathWithoutValues(odd.file),
          ...only(odd, "line", "fields"),
        })),
      },
    }),
  };
}

function columnOf(column: LinkageColumn): LinkageColumn {
  return {
    ...only(column, "number", "name", "headers", "distinct", "missing"),
    ...{ smallest: null, largest: null },
    ...only(column, "meanFrequency", "sdFrequency", "frequencyQuantiles", "skew"),
    ...only(column, "minLength", "maxLength", "characters", "maxSpaces", "pairs", "orderedPairs", "suitable"),
  };
}

function ruleOf(rule: BlockingRule): BlockingRule {
  return {
    ...only(
      rule,
      "columns",
      "parts",
      "pairs",
      "leftOut",
      "newPairs",
      "totalPairs",
      "avoided",
      "totalAvoided",
    ),
    largest: rule.largest.map((block) => ({
      values: block.values.map(() => LEFT_OUT),
      ...only(block, "count", "pairs"),
    })),
  };
}
