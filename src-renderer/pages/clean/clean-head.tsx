import type { ReactElement } from "react";
import type { Report } from "../../../src-shared/schema/report.ts";
import { ReadProgress } from "../../parts/recipe/read-progress.tsx";
import type { WholeRead } from "../../parts/recipe/use-whole-read.ts";
import type { Analysis } from "../../state/use-analysis.ts";
import { Button } from "../../ui/button.tsx";
import { CommandButton } from "../../ui/command-button.tsx";
import { FieldProblem } from "../../ui/field-problem.tsx";
import { SeverityMark } from "../../ui/severity-mark.tsx";
import { everyRowWords } from "../../parts/reading-words.ts";
import { verdictStanding } from "../../parts/verdict.tsx";
import type { Verdicts } from "./use-cleaning.ts";

interface CleanHeadProps {
  analysis: Analysis;
  verdicts: Verdicts | undefined;
  /** The read that the verdicts wait for. */
  unfinished: WholeRead<unknown> | undefined;
}

function VerdictLine({ when, report }: { when: string; report: Report }): ReactElement {
  return (
    <div>
      <dt>{when}</dt>
      <dd>
        <SeverityMark severity={verdictStanding(report)} />
        {report.verdict.text}
      </dd>
    </div>
  );
}

export function CleanHead({ analysis, verdicts, unfinished }: CleanHeadProps): ReactElement {
  const { preview, setup } = analysis;
  return (
    <section className="clean-head" aria-label="Before and after">
      {verdicts ? (
        <dl aria-live="polite">
          <VerdictLine when="Before" report={verdicts.before} />
          <VerdictLine when="After" report={verdicts.after} />
        </dl>
      ) : unfinished?.isReading ? (
        <>
          <ReadProgress progress={unfinished.progress} />
          <Button onClick={unfinished.cancel}>Cancel</Button>
        </>
      ) : (
        <>
          {unfinished?.problem ? (
            <FieldProblem>{unfinished.problem}</FieldProblem>
          ) : (
            <p className="muted">
              Counting the changes, and judging the rows before and after, reads{" "}
              {everyRowWords(preview.source, setup.tables)}.
            </p>
          )}
          <CommandButton command="countChanges" showsKey>
            {unfinished?.problem && "Try again"}
          </CommandButton>
        </>
      )}
      <CommandButton command="saveCopy" variant="primary" showsKey>
        Save cleaned copy…
      </CommandButton>
    </section>
  );
}
