import { useState, type ReactElement } from "react";
import { failedFirst } from "../../../src-shared/checks/health.ts";
import { KEEP_QUERIES_DAYS } from "../../../src-shared/checks/query-life.ts";
import { isOff } from "../../../src-shared/checks/strictness.ts";
import { healthLine, resultFigure } from "../../../src-shared/checks/wording.ts";
import { counted } from "../../../src-shared/wording/numbers.ts";
import { visibleText } from "../../../src-shared/wording/values.ts";
import type { AnalysisDialogProps } from "../../parts/page-props.ts";
import { HEALTH_STANDINGS, stateTitle, StateMark } from "../../parts/rules/state-mark.tsx";
import { useSettings } from "../../state/engine-queries.ts";
import { auditWords, runTime, type ShownRun } from "../../state/shown-runs.ts";
import { useChecks } from "../../state/use-checks.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { FieldProblem } from "../../ui/field-problem.tsx";
import { SeverityMark } from "../../ui/severity-mark.tsx";
import { useTextPrompt } from "../../ui/use-text-prompt.tsx";
import { wholeNumber, wholeNumberPrompt } from "../../ui/whole-number.ts";

/** Whole runs, and so also the results of checks that the setup no longer has. */
export function HistoryDialog({ analysis, onClose }: AnalysisDialogProps): ReactElement {
  const { runs, setupPath, historyProblem } = useChecks();
  const [ask, prompt] = useTextPrompt();
  const usualDays = useSettings().data?.keepQueriesDays ?? KEEP_QUERIES_DAYS;
  const days = analysis.setup.history?.keepQueriesDays ?? usualDays;

  function askDays(): void {
    ask({
      title: "Days to keep queries",
      description: "For runs from now on. Past that age a run keeps its counts, but cannot be replayed.",
      initial: String(days),
      ...wholeNumberPrompt(0),
      apply: (text) => analysis.change({ history: { keepQueriesDays: wholeNumber(text, 0) } }),
    });
  }

  return (
    <Dialog
      title="History"
      description={
        setupPath === null
          ? "Recent runs on this source with no setup file. Save the setup to share one history with the command line."
          : `Recent runs of ${setupPath}, from the app and the command line.`
      }
      onClose={onClose}
      wide
    >
      {historyProblem && <FieldProblem>{historyProblem}</FieldProblem>}
      {runs.length === 0 ? (
        <p className="muted">No runs yet.</p>
      ) : (
        <ul className="run-lines history-runs" aria-label="Runs">
          {runs.map((run) => (
            <HistoryLine key={run.id} run={run} />
          ))}
        </ul>
      )}
      <div className="replay">
        <p className="form-hint">
          Failing rows are never stored. Queries are kept for {counted(days, "day")}.
        </p>
        <Button onClick={askDays}>Change…</Button>
      </div>
      {prompt}
    </Dialog>
  );
}

function HistoryLine({ run }: { run: ShownRun }): ReactElement {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <li>
      <button type="button" aria-expanded={isOpen} onClick={() => setIsOpen(!isOpen)}>
        <SeverityMark severity={HEALTH_STANDINGS[run.health]} />
        <span>{healthLine(run)}</span>
        <span className="muted truncated">
          {[run.source.name, auditWords(run)].filter(Boolean).join(" · ")}
        </span>
        <time className="muted">{runTime(run)}</time>
      </button>
      {isOpen &&
        failedFirst(run.results).map((result) => (
          <p key={result.name}>
            <StateMark result={result} />
            <span>{visibleText(result.name)}</span>
            <span className="muted">
              {[stateTitle(result), !isOff(result.config) && (result.error ?? resultFigure(result))]
                .filter(Boolean)
                .join(" · ")}
            </span>
          </p>
        ))}
    </li>
  );
}
