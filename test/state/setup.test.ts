import { describe, expect, test } from "vitest";
import type { Setup } from "../../src-shared/schema/setup.ts";
import { appliedSetup, isChanged, isUnsaved } from "../../src-renderer/state/staged-setup.ts";
import {
  changed,
  CHECKS,
  FAILURE,
  FILTERS,
  opened,
  ran,
  STARTING,
  within,
  workspaceAfter,
} from "./window.ts";

const KEY: Setup = { key: ["quantity"] };
const DISCARD = { type: "discarded" } as const;
const path = "/data/orders.assay.yml";

test("a change is staged, and one that is put back leaves no trace", () => {
  const edited = changed(opened(), FILTERS);
  expect(appliedSetup(edited)).toEqual(STARTING);
  expect([isChanged(edited), isUnsaved(edited)]).toEqual([true, true]);
  const back = changed(edited, { filters: [] });
  expect(back.setup).toStrictEqual(STARTING);
  expect([isChanged(back), isUnsaved(back)]).toEqual([false, false]);
});

test.each<Setup>([
  CHECKS,
  { history: { keepQueriesDays: 3 } },
  { tables: { shops: "shops.csv" } },
  { drift: { ignore: ["quantity"] } },
])("%j needs saving, but no new run", (change) => {
  const state = changed(ran(opened()), change);
  expect([isChanged(state), isUnsaved(state)]).toEqual([false, true]);
});

describe("the setup file", () => {
  test("is saved by a save, and not by a run", () => {
    const reported = ran(changed(opened(), FILTERS));
    expect(isUnsaved(reported)).toBe(true);
    const saved = within(reported, { type: "setup-saved", setup: reported.setup, path });
    expect(isUnsaved(saved)).toBe(false);
    expect(saved.stored.path).toBe(path);
  });

  test("lacks an edit that was made while it was being written", () => {
    const writing = changed(opened(), FILTERS);
    const state = within(changed(writing, KEY), { type: "setup-saved", setup: writing.setup, path });
    expect(state.setup).toEqual({ ...STARTING, ...FILTERS, ...KEY });
    expect(isUnsaved(state)).toBe(true);
  });

  test("replaces the whole setup, the draft and a failure when it is opened, and keeps the report", () => {
    const drafted = within(ran(opened()), { type: "setup-changed", change: CHECKS, draft: "# why" });
    const failed = workspaceAfter(drafted, { type: "failed", failure: FAILURE });
    const state = within(failed, { type: "setup-loaded", setup: { ...FILTERS, checks: [] }, path });
    expect(state.setup).toStrictEqual(FILTERS);
    expect(state).toMatchObject({ page: "setup", draft: undefined, failure: undefined, stored: { path } });
    expect(state.lastRun).toBe(drafted.lastRun);
    expect([isChanged(state), isUnsaved(state)]).toEqual([true, false]);
  });

  test("opened from Checks stays on Checks", () => {
    const state = within(
      opened(),
      { type: "page-chosen", page: "checks" },
      { type: "setup-loaded", setup: CHECKS, path },
    );
    expect(state.page).toBe("checks");
  });

  test("gets a suggestion's comments after later edits too", () => {
    const state = changed(
      within(opened(), { type: "setup-changed", change: CHECKS, draft: "# why" }),
      FILTERS,
    );
    expect(state.draft).toBe("# why");
    expect(state.setup).toEqual({ ...STARTING, ...CHECKS, ...FILTERS });
  });
});

describe("discarding", () => {
  const editing = within(
    ran(opened()),
    { type: "page-chosen", page: "columns" },
    { type: "page-chosen", page: "setup" },
  );

  test("returns to the report and its setup, and keeps the checks", () => {
    const state = within(changed(editing, { ...FILTERS, ...CHECKS }), DISCARD);
    expect(state.setup).toEqual({ ...STARTING, ...CHECKS });
    expect(state).toMatchObject({
      page: "columns",
      notice: { message: "Changes discarded. Undo brings them back." },
    });
  });

  test("before any report returns to the starting setup, and stays on Setup", () => {
    const state = within(changed(opened(), FILTERS), DISCARD);
    expect(state.setup).toEqual(STARTING);
    expect(state.page).toBe("setup");
  });

  test.each<Setup>([KEY, { columns: { quantity: { required: true } } }])("of %j can be undone", (intent) => {
    const edited = changed(editing, { ...FILTERS, ...intent });
    expect(within(edited, DISCARD).setup).toEqual(STARTING);
    expect(within(edited, DISCARD, { type: "undone" }).setup).toEqual(edited.setup);
  });

  test.each([opened(), editing])("never goes back past a file that was opened or saved", (start) => {
    for (const type of ["setup-loaded", "setup-saved"] as const) {
      const setup = { ...STARTING, ...FILTERS };
      const filed = within(changed(start, FILTERS), { type, setup, path });
      expect(within(filed, DISCARD)).toEqual(filed);
      expect(within(changed(filed, KEY), DISCARD).setup).toEqual(setup);
    }
  });

  test("keeps intent that a report has used", () => {
    const edited = changed(ran(changed(opened(), KEY)), FILTERS);

    const state = within(edited, DISCARD);
    expect(state.setup).toEqual({ ...STARTING, ...KEY });
  });
});

test.each<Setup>([{ expected: {} }, { sample: {} }, { intervals: [] }])(
  "%j means something, and outlasts opening and an edit",
  (setup) => {
    const loaded = within(opened(), { type: "setup-loaded", setup, path });
    expect(changed(loaded, KEY).setup).toStrictEqual({ ...setup, ...KEY });
  },
);
