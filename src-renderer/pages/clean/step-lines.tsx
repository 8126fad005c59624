import { useVirtualizer } from "@tanstack/react-virtual";
import { CornerDownRight } from "lucide-react";
import { Fragment, useEffect, useId, useRef, type ReactElement, type ReactNode } from "react";
import { stepDefinition } from "../../../src-shared/clean/steps/registry.ts";
import { describeStep } from "../../../src-shared/clean/wording.ts";
import type { Outcome } from "../../../src-shared/schema/clean-selection.ts";
import type { Step } from "../../../src-shared/schema/clean-steps.ts";
import type { CleaningSummary } from "../../../src-shared/schema/cleaning.ts";
import type { Report } from "../../../src-shared/schema/report.ts";
import { counted } from "../../../src-shared/wording/numbers.ts";
import { visibleText } from "../../../src-shared/wording/values.ts";
import { useFirstFocus } from "../../ui/use-first-focus.ts";
import { outcomesOf, outcomeWords } from "./cleaning-rows.ts";
import "../../parts/layout/finding-list.css";

const LINE_HEIGHT = 48;

interface StepLinesProps {
  recipe: readonly Step[];
  summary: CleaningSummary | undefined;
  after: Report | undefined;
  selected: number;
  onSelect: (index: number) => void;
  onOpen: (index: number, outcome?: Outcome) => void;
}

/** The steps in the order that they run, and then the copy that they give. */
export function StepLines({
  recipe,
  summary,
  after,
  selected,
  onSelect,
  onOpen,
}: StepLinesProps): ReactElement {
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const count = recipe.length + 1;
  const lines = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => LINE_HEIGHT,
    paddingStart: 8,
    paddingEnd: 8,
  });
  const height = lines.scrollRect?.height;
  useEffect(() => lines.scrollToIndex(selected), [lines, selected, height]);
  useFirstFocus(() => scroller.current?.focus(), recipe);

  function counts(at: number): ReactNode {
    const [step, result] = [recipe[at], summary?.steps[at]];
    if (step?.enabled === false) return "Switched off";
    if (step && stepDefinition(step).onColumns) return "Acts on whole columns";
    if (!summary) return "Not counted yet";
    if (!result)
      return (
        counted(summary.rows.kept, "row") +
        (after ? ` · ${counted(after.findings.length, "finding")} left` : "")
      );
    const links = outcomesOf(result).map((outcome, place) => (
      <Fragment key={outcome}>
        {place > 0 && " · "}
        <span className="finding-count" onClick={() => onOpen(at, outcome)}>
          {outcomeWords(result, outcome)}
        </span>
      </Fragment>
    ));
    return links.length > 0 ? links : "Changes nothing";
  }

  return (
    <div
      ref={scroller}
      className="finding-list"
      role="listbox"
      aria-label="Steps"
      aria-activedescendant={`${id}${selected}`}
      tabIndex={0}
    >
      <div style={{ height: lines.getTotalSize() }} role="none">
        {lines.getVirtualItems().map(({ index, start }) => {
          const step = recipe[index];
          const words = step ? visibleText(describeStep(step)) : "The cleaned copy";
          return (
            <div
              key={index}
              id={`${id}${index}`}
              className="finding-line step-line"
              data-off={step?.enabled === false}
              style={{ top: start }}
              role="option"
              aria-selected={index === selected}
              aria-posinset={index + 1}
              aria-setsize={count}
              onClick={() => onSelect(index)}
              onDoubleClick={() => onOpen(index)}
            >
              <span className="muted digits">{step ? index + 1 : <CornerDownRight size={13} />}</span>
              <strong className="truncated" title={words}>
                {words}
              </strong>
              <p className="truncated">{counts(index)}</p>
            </div>
          );
        })}
      </div>
    </div>
  );
}
