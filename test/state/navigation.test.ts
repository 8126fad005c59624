import { expect, test } from "vitest";
import type { PageId } from "../../src-renderer/state/navigation.ts";
import { EMPTY_WINDOW, type Workspace } from "../../src-renderer/state/window-state.ts";
import { after, finish, opened, ran, requestOf, started, within } from "./window.ts";

function visit(state: Workspace, ...pages: PageId[]): Workspace {
  return within(state, ...pages.map((page) => ({ type: "page-chosen" as const, page })));
}

test("the last page of the report is remembered on pages that need no report", () => {
  const state = visit(opened(), "drift", "setup", "rows", "checks", "linkage");
  expect(state).toMatchObject({ page: "linkage", reportPage: "drift" });
});

test.each<[PageId, PageId]>([
  ["segments", "segments"],
  ["trends", "trends"],
  ["intervals", "intervals"],
  ["columns", "overview"],
  ["drift", "overview"],
])("from %s to Setup, a run lands on %s", (from, to) => {
  expect(ran(visit(opened(), from, "setup")).page).toBe(to);
});

test("a run that began on a page of the report leaves the user where they are", () => {
  const running = started(visit(opened(), "columns"), 1);
  const reply = finish(1, requestOf(running));
  expect(within(running, reply).page).toBe("columns");
  expect(within(visit(running, "setup"), reply).page).toBe("setup");
});

test("a search's column is wanted afresh each time, and until the next move", () => {
  const found = within(opened(), { type: "column-found", column: "quantity" });
  expect(found).toMatchObject({ page: "columns", reportPage: "columns", wanted: { column: "quantity" } });
  expect(within(found, { type: "column-found", column: "quantity" }).wanted?.visit).not.toBe(
    found.wanted?.visit,
  );
  expect(visit(found, "columns").wanted).toBe(found.wanted);
  expect(visit(found, "overview").wanted).toBeUndefined();
});

test("a dialog that closes late leaves the next one open", () => {
  const state = after(
    opened(),
    { type: "dialog-opened", dialog: "keys" },
    { type: "dialog-closed", dialog: "export" },
  );
  expect(state.dialog).toBe("keys");
  expect(after(state, { type: "dialog-closed", dialog: "keys" }).dialog).toBeUndefined();
});

test("the same words again are a new notice, until it expires", () => {
  const first = after(EMPTY_WINDOW, { type: "noticed", message: "Copied" });
  const second = after(first, { type: "noticed", message: "Copied" });
  expect(second.notice).toEqual({ message: "Copied" });
  expect(second.notice).not.toBe(first.notice);
  expect(after(second, { type: "notice-expired" }).notice).toBeUndefined();
});
