import type { ReadPlan } from "../../src-shared/schema/read-plan.ts";
import type { Report } from "../../src-shared/schema/report.ts";
import { listed } from "../../src-shared/wording/numbers.ts";
import { goTo } from "./navigation.ts";
import { merged } from "./setup-changes.ts";
import { typeChanges } from "./type-changes.ts";
import type { RunRequest, Workspace } from "./window-state.ts";

export type RunReply = { job: number; request: RunRequest } & (
  | { type: "run-refused" }
  | { type: "run-questioned"; plan: ReadPlan }
  | { type: "run-finished"; report: Report; endedAt: number }
);

export function reduceRun(state: Workspace, reply: RunReply): Workspace {
  // It was cancelled, or another job took its place.
  if (reply.job !== state.awaited) return state;
  const { request } = reply;
  switch (reply.type) {
    case "run-refused": {
      const notice = { message: "Nothing was read. Change the marked settings first." };
      return goTo({ ...state, setup: request.setup, notice }, "setup");
    }
    case "run-questioned":
      return { ...state, question: { plan: reply.plan, request } };
    case "run-finished": {
      const { report, endedAt } = reply;
      const { setup, change, preview, landsOn } = request;
      const changes =
        preview?.source.fingerprint === report.source.fingerprint ? typeChanges(preview, report) : [];
      const told = new Set(state.lastRun?.typeChanges.map(({ column }) => column));
      const news = listed(changes.map(({ column }) => column).filter((column) => !told.has(column)));
      return {
        ...goTo(state, landsOn ?? state.page),
        setup: merged(state.setup, change),
        storedIsLatest: false,
        lastRun: { setup, report, typeChanges: changes, endedAt },
        notice: news ? { message: `Later rows changed the type of ${news}. Setup shows how.` } : state.notice,
      };
    }
  }
}
