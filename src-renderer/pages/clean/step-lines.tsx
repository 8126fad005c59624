import { CornerDownRight } from "lucide-react";
import { Fragment, type ReactElement, type ReactNode } from "react";
import { stepDefinition } from "../../../src-shared/clean/steps/registry.ts";
import { describeStep } from "../../../src-shared/clean/wording.ts";
import type { Outcome } from "../../../src-shared/schema/clean-selection.ts";
import type { Step } from "../../../src-shared/schema/clean-steps.ts";
import type { CleaningSummary } from "../../../src-shared/schema/cleaning.ts";
import type { Report } from "../../../src-shared/schema/report.ts";
import { counted } from "../../../src-shared/wording/numbers.ts";
import { visibleText } from "../../../src-shared/wording/values.ts";
import { LineList } from "../../parts/line-list.tsx";
import { outcomesOf, outcomeWords } from "./cleaning-rows.ts";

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
    <LineList
      label="Steps"
      lines={[...recipe.keys(), recipe.length]}
      lineClass="step-line"
      occasion={recipe}
      isOff={(at) => recipe[at]?.enabled === false}
      {...{ selected, onSelect, onOpen }}
    >
      {(at) => {
        const step = recipe[at];
        const words = step ? visibleText(describeStep(step)) : "The cleaned copy";
        return (
          <>
            <span className="muted digits">{step ? at + 1 : <CornerDownRight size={13} />}</span>
            <strong className="truncated" title={words}>
              {words}
            </strong>
            <p className="truncated">{counts(at)}</p>
          </>
        );
      }}
    </LineList>
  );
}
