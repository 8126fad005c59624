import { useState, type ReactElement } from "react";
import { DURATION_HINT } from "../../../../../src-shared/segments/durations.ts";
import { intervalTitle } from "../../../../../src-shared/segments/intervals.ts";
import { grainWindow, intervalPairs } from "../../../../../src-shared/segments/time-setup.ts";
import { problemsAt } from "../../../../parts/problems-at.ts";
import { including } from "../../../../parts/time/time-columns.ts";
import { keysOf } from "../../../../ui/keys-of.ts";
import { useTextPrompt } from "../../../../ui/use-text-prompt.tsx";
import { choicesOf } from "../../line/choices.ts";
import type { SectionProps } from "../../line/section.ts";
import { SettingLine } from "../../line/setting-line.tsx";
import { IntervalsDialog } from "./intervals-dialog.tsx";

const LIMITS = [undefined, "1m", "15m", "1h", "6h", "1d", "7d"];
const WINDOW_BY_NAMES = { grain: "The grain", start: "Where it started", end: "Where it ended" };

export function IntervalLines({ analysis, problems }: SectionProps): ReactElement {
  const { setup, change } = analysis;
  const { latencyOver, windowBy = "grain" } = setup;
  const [editing, setEditing] = useState(false);
  const [ask, prompt] = useTextPrompt();
  const titles = intervalPairs(setup).map(([start, end]) => intervalTitle({ start, end }));
  const measures = titles.length > 0;
  const limitName = (limit: string | undefined): string => limit ?? "No limit";
  const setLimit = (limit: string | undefined): void => change({ latencyOver: limit });

  function askLimit(): void {
    ask({
      title: "Latency over",
      description: `Longer delays are counted. ${DURATION_HINT}`,
      initial: latencyOver ?? "1h",
      apply: (text) => setLimit(text.trim() || undefined),
    });
  }

  return (
    <>
      <SettingLine
        label="Intervals"
        value={titles[0] ?? "None"}
        detail={titles.slice(1).join(", ")}
        editor={{ label: "Choose starts and ends…", open: () => setEditing(true) }}
        problems={problemsAt(problems, "intervals")}
        onReset={setup.intervals && (() => change({ intervals: undefined }))}
      />
      {(measures || latencyOver !== undefined) && (
        <SettingLine
          label="Latency over"
          value={limitName(latencyOver)}
          choices={choicesOf(including(LIMITS, latencyOver), latencyOver, limitName, setLimit)}
          editor={{ label: "Another duration…", open: askLimit }}
          problems={problemsAt(problems, "latencyOver")}
          onReset={latencyOver === undefined ? undefined : () => setLimit(undefined)}
        />
      )}
      {((measures && grainWindow(setup.grain) !== undefined) || windowBy !== "grain") && (
        <SettingLine
          label="Window by"
          value={WINDOW_BY_NAMES[windowBy]}
          choices={choicesOf(
            keysOf(WINDOW_BY_NAMES),
            windowBy,
            (by) => WINDOW_BY_NAMES[by],
            (by) => change({ windowBy: by === "grain" ? undefined : by }),
          )}
          problems={problemsAt(problems, "windowBy")}
          onReset={windowBy === "grain" ? undefined : () => change({ windowBy: undefined })}
        />
      )}
      {editing && <IntervalsDialog analysis={analysis} onClose={() => setEditing(false)} />}
      {prompt}
    </>
  );
}
