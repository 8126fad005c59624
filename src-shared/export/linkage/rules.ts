import { ruleName } from "../../linkage/rule-parts.ts";
import { formatAvoided, formatPairs, pairsInWords } from "../../linkage/wording.ts";
import type { BlockingRule, Linkage, RuleCost } from "../../schema/linkage.ts";
import { formatCount } from "../../wording/numbers.ts";
import { paragraph, section, styled, table, type Block, type Field } from "../document.ts";
import { writtenCell } from "./columns.ts";

const RULE: Field<RuleCost> = { title: "Rule", cell: ({ columns }) => styled("value", ruleName(columns)) };
const PAIRS: Field<Pick<RuleCost, "pairs">> = {
  title: "Pairs",
  figures: true,
  cell: ({ pairs }) => formatPairs(pairs),
};
const LEFT_OUT: Field<RuleCost> = {
  title: "Rows left out",
  figures: true,
  cell: ({ leftOut }) => formatCount(leftOut),
};

export function rulesSection({ blocks }: Linkage): Block[] {
  const last = blocks.at(-1);
  if (last === undefined) return [];
  const bars = blocks.map(({ columns, totalPairs }) => ({
    label: ruleName(columns),
    size: Number(totalPairs),
    figure: pairsInWords(totalPairs),
  }));
  return section(
    ["Blocking rules"],
    [
      paragraph(
        styled(
          "strong",
          `${pairsInWords(last.totalPairs)} to compare; ${formatAvoided(last.totalAvoided)} of all pairs avoided.`,
        ),
      ),
      ...table<BlockingRule>(blocks, [
        RULE,
        PAIRS,
        { title: "New pairs", figures: true, cell: ({ newPairs }) => formatPairs(newPairs) },
        { title: "Running total", figures: true, cell: ({ totalPairs }) => formatPairs(totalPairs) },
        { title: "Avoided", figures: true, cell: ({ avoided }) => formatAvoided(avoided) },
        LEFT_OUT,
      ]),
      {
        type: "chart",
        title: ["Running total"],
        caption: "Each pair is counted once",
        category: "number",
        bars,
      },
      ...blocks.flatMap(largestBlocks),
    ],
  );
}

function largestBlocks({ columns, largest }: BlockingRule): Block[] {
  type Largest = (typeof largest)[number];
  return section(
    ["Largest blocks of", styled("value", ruleName(columns))],
    table(largest, [
      ...columns.map((title, at): Field<Largest> => ({
        title,
        cell: ({ values }) => writtenCell(values[at] ?? null),
      })),
      { title: "Rows", figures: true, cell: ({ count }) => formatCount(count) },
      PAIRS,
    ]),
  );
}

export function suggestionsSection({ suggestions, setup, allPairs }: Linkage): Block[] {
  const budget = setup.linkage?.budget;
  if (budget === undefined || allPairs === null) return [];
  return section(
    [`Suggested rules, each of at most ${pairsInWords(budget)}`],
    suggestions.length > 0
      ? table(suggestions, [RULE, PAIRS, LEFT_OUT])
      : [paragraph("None of the rules tried makes a pair and stays within the budget. Raise it.")],
  );
}
