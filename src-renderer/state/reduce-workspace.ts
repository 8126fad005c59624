import type { ChecksReport } from "../../src-shared/schema/check-results.ts";
import type { Setup } from "../../src-shared/schema/setup.ts";
import { restate } from "../../src-shared/segments/compare-segments.ts";
import { mergeSetups } from "./merge-setups.ts";
import { goTo, type PageId } from "./navigation.ts";
import { reduceRun, type RunReply } from "./reduce-run.ts";
import { withSource, type SourceOpened } from "./reduce-saved-source.ts";
import { merged } from "./setup-changes.ts";
import { canDiscard, differ, intentOf, isUnsaved, settledSetup } from "./staged-setup.ts";
import type { Workspace } from "./window-state.ts";

export type WorkspaceAction =
  | { type: "page-chosen"; page: PageId }
  | { type: "column-found"; column: string }
  | SourceOpened
  | { type: "setup-changed"; change: Setup; draft?: string }
  | { type: "setup-offered" | "setup-loaded"; setup: Setup; path: string }
  | { type: "offered-setup-taken" }
  /** `written` is `setup` with the changes that were made to the file from outside. */
  | { type: "setup-saved"; setup: Setup; written?: Setup; path: string }
  | { type: "discard-asked" }
  | { type: "discarded"; keepsIntent: boolean }
  | { type: "restated"; change: Pick<Setup, "compare" | "expected"> }
  | { type: "question-closed" }
  | { type: "checks-ran"; report: ChecksReport }
  | { type: "check-selected"; name: string }
  | { type: "rows-sorted"; rowsSort: Workspace["rowsSort"] }
  | RunReply;

function withFile(state: Workspace, file: { setup: Setup; path: string }): Workspace {
  return {
    ...goTo(state, state.page === "checks" ? "checks" : "setup"),
    setup: merged(file.setup, {}),
    draft: undefined,
    stored: file,
    storedIsLatest: true,
    offered: undefined,
    failure: undefined,
  };
}

function discarded(state: Workspace, keepsIntent: boolean): Workspace {
  return {
    ...goTo(state, state.lastRun ? state.reportPage : state.page),
    setup: merged(settledSetup(state), keepsIntent ? intentOf(state.setup) : {}),
    dialog: undefined,
    notice: { message: keepsIntent ? "Column intent kept. Run to check it." : "Changes discarded." },
  };
}

export function reduceWorkspace(state: Workspace, action: WorkspaceAction): Workspace {
  const { setup, lastRun, wanted } = state;
  switch (action.type) {
    case "page-chosen":
      return goTo(state, action.page);
    case "column-found":
      return {
        ...goTo(state, "columns"),
        wanted: { column: action.column, visit: (wanted?.visit ?? 0) + 1 },
      };
    case "source-opened":
      return withSource(state, action);
    case "setup-changed":
      return { ...state, setup: merged(setup, action.change), draft: action.draft ?? state.draft };
    case "setup-offered":
    case "setup-loaded": {
      const file = { setup: action.setup, path: action.path };
      const asks = action.type === "setup-offered" && isUnsaved(state);
      return asks ? { ...state, offered: file, dialog: "replace-setup" } : withFile(state, file);
    }
    case "offered-setup-taken":
      return state.offered ? withFile({ ...state, dialog: undefined }, state.offered) : state;
    case "setup-saved": {
      const { written = action.setup, path } = action;
      const staged = differ(action.setup, written) ? mergeSetups(action.setup, setup, written).setup : setup;
      return { ...state, setup: staged, stored: { setup: written, path }, storedIsLatest: true };
    }
    case "discard-asked":
      return canDiscard(state) ? { ...state, dialog: "discard" } : state;
    case "discarded":
      return discarded(state, action.keepsIntent);
    case "restated": {
      if (!lastRun) return state;
      const changed = (before: Setup): Setup => merged(before, action.change);
      const report = restate(lastRun.report, changed(lastRun.report.setup));
      return {
        ...state,
        setup: changed(setup),
        lastRun: { ...lastRun, setup: changed(lastRun.setup), report },
      };
    }
    case "question-closed":
      return { ...state, question: undefined };
    case "checks-ran":
      return { ...state, checksReport: action.report };
    case "check-selected":
      return { ...state, selectedCheck: action.name };
    case "rows-sorted":
      return { ...state, rowsSort: action.rowsSort };
    default:
      return reduceRun(state, action);
  }
}
