import { useState, type ReactElement } from "react";
import type { Outcome } from "../../../src-shared/schema/clean-selection.ts";
import type { CleaningSummary } from "../../../src-shared/schema/cleaning.ts";
import { listMoves } from "../../grid/list-moves.ts";
import { RequestDrawer } from "../../grid/rows-drawer.tsx";
import type { Analysis } from "../../state/use-analysis.ts";
import { useCommands, useCommandStack } from "../../state/use-commands.ts";
import { useNotice } from "../../state/use-window.ts";
import { CommandButton } from "../../ui/command-button.tsx";
import { EmptyState } from "../../ui/empty-state.tsx";
import { CleanHead } from "./clean-head.tsx";
import { cleanedRows, outcomesOf, stepRows, type DrawerRows } from "./cleaning-rows.ts";
import { ResultDetail } from "./result-detail.tsx";
import { StepDetail } from "./step-detail.tsx";
import { StepLines } from "./step-lines.tsx";
import { useCleaning } from "./use-cleaning.ts";
import { useStepActions } from "./use-step-actions.tsx";
import "../../parts/layout/overview-page.css";
import "./clean-page.css";

export function CleanPage({ analysis }: { analysis: Analysis }): ReactElement {
  const { clean: recipe = [] } = analysis.setup;
  const cleaning = useCleaning(analysis);
  const [summary, verdicts] = [cleaning.summary.data, cleaning.verdicts.data];
  const [chosen, select] = useState(0);
  // The rows hold only for the recipe that counted them.
  const [opened, setOpened] = useState<{ rows: DrawerRows; under: CleaningSummary | undefined }>();
  const notice = useNotice();
  // The line after the last step is the cleaned copy.
  const index = Math.min(chosen, recipe.length);
  const step = recipe[index];
  const dialog = useStepActions(analysis, index, select);

  const openRows = (rows: DrawerRows): void => setOpened({ rows, under: summary });
  const browse = verdicts && (() => openRows(cleanedRows(verdicts.after)));
  function open(at: number, outcome: Outcome | undefined = outcomesOf(summary?.steps[at])[0]): void {
    if (at === recipe.length) browse?.();
    else if (summary && outcome) openRows(stepRows(summary, { type: "cleaning", step: at, outcome }));
    else if (summary) notice("This step has no rows to show.");
  }

  const unfinished = [cleaning.summary, cleaning.verdicts].find(({ data }) => !data);
  const waits = unfinished && !unfinished.isReading && !analysis.job;
  useCommands(
    recipe.length === 0
      ? {}
      : {
          ...listMoves(recipe.length + 1, index, select),
          countChanges: waits ? unfinished.start : undefined,
          showRows: waits ? undefined : () => open(index),
          cancel: unfinished?.progress && unfinished.isReading ? unfinished.cancel : undefined,
          cleanedRows: browse,
        },
  );

  return (
    <>
      {recipe.length === 0 ? (
        <NoStepsYet />
      ) : (
        <div className="overview-page clean-page">
          <CleanHead analysis={analysis} verdicts={verdicts} unfinished={unfinished} />
          <div className="overview-body">
            <div className="overview-findings">
              <div className="finding-tools">
                <CommandButton command="addStep" variant="quiet" showsKey />
                <CommandButton command="suggestSteps" variant="quiet" showsKey>
                  Suggest
                </CommandButton>
              </div>
              <StepLines
                recipe={recipe}
                summary={summary}
                after={verdicts?.after}
                selected={index}
                onSelect={select}
                onOpen={open}
              />
            </div>
            <div key={index} className="overview-detail">
              {step ? (
                <StepDetail step={step} at={index} summary={summary} onOpenRows={openRows} />
              ) : (
                <ResultDetail summary={summary} verdicts={verdicts} onOpenRows={openRows} />
              )}
            </div>
          </div>
        </div>
      )}
      {summary && opened?.under === summary && (
        <RequestDrawer {...opened.rows} withoutSql onClose={() => setOpened(undefined)} />
      )}
      {dialog}
    </>
  );
}

function NoStepsYet(): ReactElement {
  const commands = useCommandStack();
  useCommands({ firstSteps: () => commands.run("suggestSteps") });
  const actions = (
    <>
      <CommandButton command="firstSteps" variant="primary" showsKey />
      <CommandButton command="addStep" showsKey />
    </>
  );
  return (
    <EmptyState title="No steps yet" action={actions}>
      A recipe of steps makes a cleaned copy, and never changes the source. Start from a draft, press Fix on a
      finding, or merge spellings in a column’s values. Saved with the setup, it also runs on tomorrow’s file.
    </EmptyState>
  );
}
