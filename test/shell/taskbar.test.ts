import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { Taskbar } from "../../src-main/shell/taskbar.ts";

let bars: number[];
let taskbar: Taskbar;

beforeEach(() => {
  vi.useFakeTimers();
  bars = [];
  taskbar = new Taskbar({ setProgressBar: (value) => void bars.push(value), isDestroyed: () => false });
});
afterEach(() => vi.useRealTimers());

it("shows nothing for a quick call", () => {
  const call = taskbar.follow();
  call.update(0.5);
  call.end();
  vi.runAllTimers();
  expect(bars).toEqual([]);
});

it("follows a long call, whatever ends meanwhile, and clears the bar after it", () => {
  const call = taskbar.follow();
  call.update(null);
  vi.runAllTimers();
  taskbar.follow().end();
  call.update(0.25);
  call.end();
  expect(bars).toEqual([2, 0.25, -1]);
});
