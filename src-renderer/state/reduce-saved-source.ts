import type { Preview } from "../../src-shared/schema/read-plan.ts";
import type { Report } from "../../src-shared/schema/report.ts";
import type { Workspace } from "./window-state.ts";

export interface SourceOpened {
  type: "source-opened";
  preview: Preview;
  /** Whether it holds the data that the saved report measured. */
  isSame?: boolean;
}

/** The report and the setup stay. A report whose data was found again names it from now on, so that its rows open. */
export function withSource(state: Workspace, { preview, isSame }: SourceOpened): Workspace {
  const { lastRun } = state;
  const dataset = { ...state.dataset, preview, hasSource: true };
  if (!isSame || !dataset.saved) return { ...state, dataset };
  const { name, locations, fingerprint } = preview.source;
  const moved = (report: Report): Report => ({
    ...report,
    source: { ...report.source, name, locations, fingerprint },
  });
  const saved = moved(dataset.saved);
  const isShown = lastRun?.report.run.startedAt === saved.run.startedAt;
  return {
    ...state,
    dataset: { ...dataset, saved },
    lastRun: isShown
      ? { ...lastRun, report: lastRun.report === dataset.saved ? saved : moved(lastRun.report) }
      : lastRun,
  };
}
