import { hashKey } from "@tanstack/react-query";
import type { Setup } from "../../src-shared/schema/setup.ts";
import { merged } from "./setup-changes.ts";
import type { Workspace } from "./window-state.ts";

export function differ(one: unknown, other: unknown): boolean {
  return hashKey([one]) !== hashKey([other]);
}

/** The last report's setup or, before any, the starting one, with today's settings that need no new report. */
export function appliedSetup({ setup, lastRun, dataset }: Workspace): Setup {
  const { tables, checks, accepted, history } = setup;
  return merged(lastRun?.setup ?? dataset.starting, { tables, checks, accepted, history });
}

/** Whether there is a change to run or to discard. The drift settings apply at once, with no new run. */
export function isChanged(state: Workspace): boolean {
  return differ({ ...state.setup, drift: null }, { ...appliedSetup(state), drift: null });
}

export function isUnsaved({ setup, stored }: Workspace): boolean {
  return differ(merged(setup, {}), merged(stored.setup, {}));
}
