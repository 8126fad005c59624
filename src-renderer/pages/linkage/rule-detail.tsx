import type { ReactElement } from "react";
import { ruleName } from "../../../src-shared/linkage/rule-parts.ts";
import { formatAvoided, pairsInWords } from "../../../src-shared/linkage/wording.ts";
import type { BlockingRule, Linkage } from "../../../src-shared/schema/linkage.ts";
import { counted } from "../../../src-shared/wording/numbers.ts";
import { visibleText } from "../../../src-shared/wording/values.ts";
import { CountLine } from "../../charts/count-line.tsx";
import { Histogram } from "../../charts/histogram.tsx";
import type { OpenRows } from "../../grid/counted-rows.ts";
import { VisibleText } from "../../ui/cell-value.tsx";
import { blockRows } from "./block-rows.ts";

interface LargestBlocksProps {
  rule: BlockingRule;
  linkage: Linkage;
  onOpenRows: OpenRows;
}

export function LargestBlocks({ rule, linkage, onOpenRows }: LargestBlocksProps): ReactElement {
  const [first] = rule.largest;
  return (
    <div>
      <h2 className="section-title truncated">Largest blocks of {visibleText(ruleName(rule.columns))}</h2>
      {first ? (
        <ul className="count-lines" aria-label="Largest blocks">
          {rule.largest.map(({ values, count, pairs }) => (
            <CountLine
              key={JSON.stringify(values)}
              count={count}
              whole={first.count}
              words={counted(count, "row")}
              share={pairsInWords(pairs)}
              onOpen={() => onOpenRows(blockRows(linkage, rule.parts, values))}
            >
              <span className="truncated">
                <VisibleText text={values.join(" · ")} />
              </span>
            </CountLine>
          ))}
        </ul>
      ) : (
        <p className="muted">No two rows agree on this rule. Remove a part, or cut one to a prefix.</p>
      )}
    </div>
  );
}

export function RunningTotal({
  rules,
  onPick,
}: {
  rules: BlockingRule[];
  onPick: (at: number) => void;
}): ReactElement {
  return (
    <Histogram
      title="Running total of pairs"
      bins={rules.map(({ totalPairs }, at) => ({ from: at, to: at, count: Number(totalPairs) }))}
      edges={rules.map((_, at) => `Rule ${at + 1}`)}
      descriptions={rules.map(
        ({ totalPairs, totalAvoided }) =>
          `${pairsInWords(totalPairs)}, ${formatAvoided(totalAvoided)} avoided`,
      )}
      onPick={onPick}
    />
  );
}
