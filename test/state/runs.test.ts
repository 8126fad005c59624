import { describe, expect, test } from "vitest";
import type { WorkspaceAction } from "../../src-renderer/state/reduce-workspace.ts";
import { EVERY_ROW } from "../../src-renderer/state/setup-changes.ts";
import { isChanged } from "../../src-renderer/state/staged-setup.ts";
import {
  changed,
  FAILURE,
  FILTERS,
  finish,
  opened,
  PLAN,
  previewOf,
  ran,
  requestOf,
  started,
  STARTING,
  within,
  workspaceAfter,
} from "./window.ts";

test("a run applies the staged setup and shows Overview", () => {
  const state = ran(changed(opened(), FILTERS));
  expect(state.lastRun?.setup).toEqual({ ...STARTING, ...FILTERS });
  expect(state.page).toBe("overview");
  expect(isChanged(state)).toBe(false);
  expect(state.notice).toBeUndefined();
});

test("an edit made during a run stays staged", () => {
  const running = started(opened(), 1);
  const state = within(changed(running, FILTERS), finish(1, requestOf(running)));
  expect(state.lastRun?.setup).toEqual(STARTING);
  expect(state.setup).toEqual({ ...STARTING, ...FILTERS });
  expect(isChanged(state)).toBe(true);
});

test("a rerun's change joins the staged setup only when the run ends", () => {
  const reported = ran(opened());
  const request = requestOf(reported, EVERY_ROW);
  const running = started(changed(reported, FILTERS), 1);
  expect(within(running, finish(1, request)).setup).toEqual({ sample: { method: "all" }, ...FILTERS });

  const failed = workspaceAfter(running, { type: "job-ended", job: 1, failure: FAILURE });
  expect(failed.setup).toEqual({ ...STARTING, ...FILTERS });
  expect(failed.lastRun).toBe(reported.lastRun);
});

test("a refused run goes to Setup with the settings at fault, and keeps the report", () => {
  const reported = ran(opened());
  const state = within(started(reported, 1), {
    type: "run-refused",
    job: 1,
    request: requestOf(reported, FILTERS),
  });
  expect(state.page).toBe("setup");
  expect(state.setup).toEqual({ ...STARTING, ...FILTERS });
  expect(state.lastRun).toBe(reported.lastRun);
  expect(state.notice?.message).toBe("Nothing was read. Change the marked settings first.");
});

test("a refused rerun keeps the edits that were staged", () => {
  const reported = ran(opened());
  const request = requestOf(reported, EVERY_ROW);
  const state = within(started(changed(reported, FILTERS), 1), { type: "run-refused", job: 1, request });
  expect(state.setup).toEqual({ ...FILTERS, sample: { method: "all" } });
});

test.each<[WorkspaceAction, string, string | undefined]>([
  [{ type: "page-chosen", page: "checks" }, "checks", "The report is ready on Overview."],
  [{ type: "page-chosen", page: "columns" }, "columns", undefined],
  [{ type: "setup-changed", change: FILTERS }, "setup", "The report is ready on Overview."],
])("a run leaves the user alone after %j", (action, page, message) => {
  const running = started(opened(), 1);
  const state = within(running, action, finish(1, requestOf(running)));
  expect([state.page, state.notice?.message]).toEqual([page, message]);
});

test("the question outlives its job, and a no changes nothing", () => {
  const before = opened();
  const request = requestOf(before, EVERY_ROW);
  const asking = within(started(before, 1), { type: "run-questioned", job: 1, request, plan: PLAN });
  const asked = workspaceAfter(asking, { type: "job-ended", job: 1 });
  expect(asked.question).toEqual({ plan: PLAN, request });
  expect(within(asked, { type: "question-closed" })).toEqual(before);
});

describe("a late reply", () => {
  const running = started(ran(opened()), 1);
  const request = requestOf(running, EVERY_ROW);
  const replies: WorkspaceAction[] = [
    finish(1, request),
    { type: "run-refused", job: 1, request },
    { type: "run-questioned", job: 1, request, plan: PLAN },
  ];

  test.each(replies)("$type counts only until a cancel or another job", (reply) => {
    expect(within(running, reply)).not.toEqual(running);
    const cancelled = workspaceAfter(running, { type: "job-cancelled" });
    expect(within(cancelled, reply)).toBe(cancelled);
    const superseded = workspaceAfter(running, { type: "job-asked", job: 2 });
    expect(within(superseded, reply)).toBe(superseded);
  });

  test("does not take the place of the newer run's report", () => {
    const state = within(started(running, 2), finish(2, requestOf(running, FILTERS)), finish(1, request));
    expect(state.lastRun?.setup).toEqual({ ...STARTING, ...FILTERS });
  });
});

describe("a type that later rows changed", () => {
  const change = { column: "quantity", from: "BIGINT", to: "VARCHAR", category: "text" };

  test("is told once, and stays marked", () => {
    const first = ran(opened(), "VARCHAR");
    expect(first.notice?.message).toBe("To fit later rows, quantity is text (not whole number).");
    const second = ran(workspaceAfter(first, { type: "notice-expired" }), "VARCHAR");
    expect(second.lastRun?.typeChanges).toEqual([change]);
    expect(second.notice).toBeUndefined();
  });

  test.each([
    ["were read another way", undefined],
    ["are of the file as it was before", previewOf("older.csv")],
  ])("is not claimed when the first rows %s", (_, preview) => {
    const running = started(opened(), 1);
    const state = within(running, finish(1, { ...requestOf(running), preview }, "VARCHAR"));
    expect(state.lastRun?.typeChanges).toEqual([]);
    expect(state.notice).toBeUndefined();
  });
});

test("restating changes the report and both setups, and leaves nothing to run", () => {
  const change = { compare: { baseline: "c" } };
  const state = within(ran(opened()), { type: "restated", change });
  expect(state.lastRun?.report.segments.map(({ comparedWith }) => comparedWith)).toEqual([2, 2, null]);
  expect(state.lastRun?.report.setup).toEqual({ ...STARTING, ...change });
  expect(state.setup).toEqual({ ...STARTING, ...change });
  expect(isChanged(state)).toBe(false);
});

test("with no report there is nothing to restate", () => {
  const state = opened();
  expect(within(state, { type: "restated", change: { compare: { baseline: "c" } } })).toBe(state);
});
