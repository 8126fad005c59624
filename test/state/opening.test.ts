import { describe, expect, test } from "vitest";
import type { ChecksReport } from "../../src-shared/schema/check-results.ts";
import type { WorkspaceAction } from "../../src-renderer/state/reduce-workspace.ts";
import { isChanged, isUnsaved } from "../../src-renderer/state/staged-setup.ts";
import { EMPTY_WINDOW } from "../../src-renderer/state/window-state.ts";
import {
  after,
  changed,
  CHECKS,
  FILTERS,
  opened,
  PLAN,
  previewOf,
  ran,
  reportOf,
  requestOf,
  started,
  STARTING,
  within,
  workspaceAfter,
} from "./window.ts";

const path = "/data/orders.assay.yml";
const checksReport = { format: "assay-checks" } as ChecksReport;

test("data opens on Setup, with nothing to discard or to save", () => {
  const state = opened();
  expect(state).toMatchObject({
    page: "setup",
    setup: STARTING,
    lastRun: undefined,
    dataset: { hasSource: true },
  });
  expect([isChanged(state), isUnsaved(state)]).toEqual([false, false]);
});

test("data with a setup file opens on Checks, with that setup", () => {
  const setupFile = { path, setup: CHECKS };
  const state = workspaceAfter(EMPTY_WINDOW, {
    type: "data-opened",
    preview: previewOf("orders.csv"),
    starting: STARTING,
    setupFile,
  });
  expect(state.page).toBe("checks");
  expect(state.setup).toEqual(CHECKS);
  expect(state.stored.path).toBe(path);
  expect(isUnsaved(state)).toBe(false);
});

describe("another source", () => {
  test("keeps nothing of the one before", () => {
    const running = started(ran(opened()), 1);
    const used = within(
      running,
      { type: "setup-loaded", setup: FILTERS, path },
      { type: "setup-changed", change: CHECKS, draft: "# why" },
      { type: "checks-ran", report: checksReport },
      { type: "check-selected", name: "has a quantity" },
      { type: "column-found", column: "quantity" },
      { type: "run-questioned", job: 1, request: requestOf(running), plan: PLAN },
    );
    expect(used).toMatchObject({ checksReport, selectedCheck: "has a quantity" });
    const fresh = opened("shops.csv");
    const next = opened("shops.csv", after(used, { type: "job-ended", job: 1 }));
    expect(next).toEqual({ ...fresh, dataset: { ...fresh.dataset, id: 2 } });
  });

  test("keeps the baseline, and each baseline has an id of its own", () => {
    const report = reportOf("orders.csv", STARTING);
    const chosen = after(opened(), { type: "baseline-chosen", report });
    expect(opened("shops.csv", chosen).baseline.report).toBe(report);
    expect(after(chosen, { type: "baseline-chosen", report }).baseline.id).not.toBe(chosen.baseline.id);
  });

  test("closes the dataset's dialog, but not the window's", () => {
    expect(
      opened("shops.csv", after(opened(), { type: "dialog-opened", dialog: "save-setup" })).dialog,
    ).toBeUndefined();
    expect(opened("shops.csv", after(opened(), { type: "dialog-opened", dialog: "settings" })).dialog).toBe(
      "settings",
    );
  });

  test("opens even after a late cancel, since the engine holds it", () => {
    const cancelled = after(started(opened(), 1), { type: "job-cancelled" });
    expect(opened("shops.csv", cancelled).dataset.preview.source.name).toBe("shops.csv");
  });

  test.each<WorkspaceAction>([
    { type: "setup-loaded", setup: FILTERS, path },
    { type: "setup-saved", setup: FILTERS, path },
    { type: "checks-ran", report: checksReport },
  ])("ignores a late $type for the one before, even of the same file", (action) => {
    const before = opened();
    const next = opened("orders.csv", before);
    expect(after(next, { type: "in-workspace", dataset: before.dataset.id, action })).toBe(next);
  });
});

describe("a saved report", () => {
  const report = reportOf("orders.csv", FILTERS);
  const saved = workspaceAfter(EMPTY_WINDOW, { type: "report-opened", report });

  test("opens on Overview with its own setup, and an outline in place of its source", () => {
    expect(saved).toMatchObject({ page: "overview", setup: FILTERS, dataset: { hasSource: false } });
    expect(saved.lastRun?.report).toBe(report);
    expect(saved.dataset.preview).toMatchObject({
      rows: [],
      columns: [{ name: "quantity", type: "BIGINT", provisional: false }],
    });
    expect([isChanged(saved), isUnsaved(saved)]).toEqual([false, false]);
  });

  test("keeps its place and the edits when its source opens", () => {
    const edited = within(changed(saved, CHECKS), { type: "page-chosen", page: "rows" });
    const preview = previewOf("orders.csv");
    expect(within(edited, { type: "source-opened", preview })).toEqual({
      ...edited,
      dataset: { ...edited.dataset, preview, hasSource: true },
    });
  });
});
