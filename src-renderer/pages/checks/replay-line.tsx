import { useState, type ReactElement } from "react";
import { resultFigure } from "../../../src-shared/checks/wording.ts";
import type { Replay, StoredResult } from "../../../src-shared/schema/check-results.ts";
import { counted } from "../../../src-shared/wording/numbers.ts";
import { call } from "../../app/call.ts";
import type { Analysis } from "../../app/use-analysis.ts";
import { useCommands } from "../../app/use-commands.ts";
import { Button } from "../../ui/button.tsx";
import { CommandButton } from "../../ui/command-button.tsx";
import type { FailingRows } from "./failing-rows.tsx";
import { everyRowWords } from "./reading-words.ts";
import { STATE_TITLES } from "./state-mark.tsx";
import { useChecks } from "./use-checks.ts";

interface ReplayLineProps {
  analysis: Analysis;
  /** The stored run. */
  id: string;
  result: StoredResult;
  onOpenRows: (rows: FailingRows) => void;
}

function scrollIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest" });
}

export function ReplayLine({ analysis, id, result, onOpenRows }: ReplayLineProps): ReactElement {
  const { setup, preview, job } = analysis;
  const { setupPath, start } = useChecks();
  const [replay, setReplay] = useState<Replay>();

  function begin(): void {
    start({ title: "Replaying", failed: "The query was not replayed" }, async (options) =>
      setReplay(await call("history.replay", { setupPath, id, name: result.name, setup }, options)),
    );
  }
  useCommands({ replay: job ? undefined : begin });

  return (
    <>
      <div className="replay">
        <p className="form-hint">
          Replay runs this query on the source as it is now. It reads {everyRowWords(preview.source)}.
        </p>
        <CommandButton command="replay" showsKey>
          Replay
        </CommandButton>
      </div>
      {replay && (
        <div
          key={replay.report.startedAt}
          ref={scrollIntoView}
          className="run-result"
          role="status"
          aria-label="Replayed"
        >
          <dl className="replay-counts digits">
            {Object.entries({ Then: replay.before, Now: replay.now }).map(([when, each]) => (
              <div key={when}>
                <dt className="section-title">{when}</dt>
                <dd>{resultFigure(each) || STATE_TITLES[each.state]}</dd>
              </div>
            ))}
            {Boolean(replay.now.failedRows) && (
              <Button
                onClick={() =>
                  onOpenRows({ label: `${result.name}, replayed`, report: replay.report, result: replay.now })
                }
              >
                Show {counted(replay.now.failedRows ?? 0, "row")}
              </Button>
            )}
          </dl>
          <p>{replay.message}</p>
        </div>
      )}
    </>
  );
}
