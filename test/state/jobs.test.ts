import { expect, test } from "vitest";
import { EMPTY_WINDOW } from "../../src-renderer/state/window-state.ts";
import { after, FAILURE } from "./window.ts";

const progress = { stage: "Reading", readsSource: true, fraction: 0.5, rowsSeen: 10 };
const running = after(
  EMPTY_WINDOW,
  { type: "job-asked", job: 1 },
  { type: "job-began", job: 1, title: "Running" },
);

test("a job shows with its progress until it ends", () => {
  const halfway = after(running, { type: "job-progressed", progress });
  expect(halfway.job).toEqual({ title: "Running", finishing: false, progress });
  expect(after(halfway, { type: "job-ended", job: 1 })).toEqual(EMPTY_WINDOW);
});

test("progress and a cancel make no job where there is none", () => {
  expect(after(EMPTY_WINDOW, { type: "job-progressed", progress }, { type: "job-cancelled" })).toEqual(
    EMPTY_WINDOW,
  );
});

test("a job's failure stays until it is dismissed, or another job is asked for", () => {
  const failed = after(running, { type: "job-ended", job: 1, failure: FAILURE });
  expect(failed).toEqual({ ...EMPTY_WINDOW, failure: FAILURE });
  expect(after(failed, { type: "failure-dismissed" }).failure).toBeUndefined();
  expect(after(failed, { type: "job-asked", job: 2 }).failure).toBeUndefined();
});

test("a failure from elsewhere outlasts a job that ends well", () => {
  expect(after(running, { type: "failed", failure: FAILURE }, { type: "job-ended", job: 1 }).failure).toBe(
    FAILURE,
  );
});

test("a cancelled job is finishing until its work stops, and its error is not told", () => {
  const cancelled = after(running, { type: "job-cancelled" });
  expect(cancelled.job).toEqual({ title: "Running", finishing: true });
  expect(after(cancelled, { type: "job-ended", job: 1, failure: FAILURE })).toEqual(EMPTY_WINDOW);
});

test("the window is never idle between a job and the one that took its place", () => {
  const waiting = after(
    running,
    { type: "job-asked", job: 2 },
    { type: "job-ended", job: 1, failure: FAILURE },
  );
  expect(waiting.job).toEqual({ title: "Running", finishing: true });
  expect(waiting.failure).toBeUndefined();
  const next = after(waiting, { type: "job-began", job: 2, title: "Opening" });
  expect(next.job).toEqual({ title: "Opening", finishing: false });
});

test("a job that is cancelled while it waits never shows", () => {
  const state = after(
    running,
    { type: "job-asked", job: 2 },
    { type: "job-cancelled" },
    { type: "job-ended", job: 1 },
    { type: "job-began", job: 2, title: "Opening" },
  );
  expect(state).toEqual(EMPTY_WINDOW);
});

test("damaged files are told together, but not joined to another failure", () => {
  const state = after(
    EMPTY_WINDOW,
    { type: "failed", failure: FAILURE },
    { type: "store-problem", message: "The settings are damaged." },
    { type: "store-problem", message: "So are the recents." },
  );
  expect(state.failure).toEqual({
    title: "Could not read a file of Assay’s own",
    message: "The settings are damaged. So are the recents.",
  });
});
