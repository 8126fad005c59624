import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { expect, test } from "vitest";
import type { WorkspaceAction } from "../../src-renderer/state/reduce-workspace.ts";
import { EVERY_ROW } from "../../src-renderer/state/setup-changes.ts";
import { isChanged, isUnsaved } from "../../src-renderer/state/staged-setup.ts";
import {
  changed,
  CHECKS,
  FILTERS,
  finish,
  opened,
  ran,
  requestOf,
  started,
  STARTING,
  within,
} from "./window.ts";

const UNDO = { type: "undone" } as const;
const REDO = { type: "redone" } as const;
const path = "/data/orders.assay.yml";

test("undo walks back through every setup, and redo forward again", () => {
  const action = fc.oneof<fc.Arbitrary<WorkspaceAction>[]>(
    fc
      .constantFrom(FILTERS, CHECKS, { filters: [] }, EVERY_ROW)
      .map((change) => ({ type: "setup-changed", change })),
    fc.nat(3).map((seed) => ({ type: "restated", change: { compare: { baseline: "abcc"[seed]! } } })),
    fc.constant({ type: "discarded" }),
  );
  const property = fc.property(fc.array(action), (actions) => {
    let state = ran(opened());
    const seen = [state.setup];
    for (const each of actions) {
      state = within(state, each);
      if (!isDeepStrictEqual(seen.at(-1), state.setup)) seen.push(state.setup);
    }
    for (const setup of seen.toReversed().slice(1))
      expect((state = within(state, UNDO)).setup).toEqual(setup);
    expect(within(state, UNDO)).toBe(state);
    for (const setup of seen.slice(1)) expect((state = within(state, REDO)).setup).toEqual(setup);
    expect(within(state, REDO)).toBe(state);
  });
  fc.assert(property, { seed: 16 });
});

test("undo names what it undid, and a new change ends redo", () => {
  const undone = within(changed(opened(), FILTERS), UNDO);
  expect([undone.notice?.message, isUnsaved(undone)]).toEqual(["Undid the change to the filters.", false]);
  expect(within(changed(undone, CHECKS), REDO).setup).toEqual({ ...STARTING, ...CHECKS });
});

test("undoing Open Setup goes back to the file before it, so that Save does not write over the other", () => {
  const first = changed(within(opened(), { type: "setup-loaded", setup: FILTERS, path }), CHECKS);
  const undone = within(first, { type: "setup-loaded", setup: {}, path: "/other.yml" }, UNDO);
  expect([undone.setup, undone.stored, isUnsaved(undone)]).toEqual([first.setup, first.stored, true]);
  expect(within(undone, REDO).stored.path).toBe("/other.yml");
});

test("undo past a save keeps the file, and what the save took from it", () => {
  const edited = changed(opened(), CHECKS);
  const written = { ...edited.setup, ...FILTERS };
  const undone = within(edited, { type: "setup-saved", setup: edited.setup, written, path }, UNDO);
  expect([undone.setup, undone.stored.path, isUnsaved(undone)]).toEqual([
    { ...STARTING, ...FILTERS },
    path,
    true,
  ]);
});

test("the report follows the undoing of a baseline", () => {
  const state = within(ran(opened()), { type: "restated", change: { compare: { baseline: "c" } } }, UNDO);
  expect(state.lastRun?.report.segments.map(({ comparedWith }) => comparedWith)).toEqual([null, 0, 1]);
  expect(isChanged(state)).toBe(false);
});

test("checking every row is a change like any other", () => {
  const running = started(ran(opened()), 1);
  expect(within(running, finish(1, requestOf(running, EVERY_ROW)), UNDO).setup).toEqual(STARTING);
});
