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

/** What discarding goes back to: the setup as it was last run, opened or saved. It drops nothing that needs no run. */
export function settledSetup(state: Workspace): Setup {
  const { tables, checks, accepted, history } = state.setup;
  if (!state.storedIsLatest) return appliedSetup(state);
  return merged(state.stored.setup, { tables, checks, accepted, history });
}

export function canDiscard(state: Workspace): boolean {
  return differ({ ...state.setup, drift: null }, { ...settledSetup(state), drift: null });
}

export function intentOf({ key, columns }: Setup): Setup {
  return { key, columns };
}

export function changesIntent(state: Workspace): boolean {
  return differ(intentOf(state.setup), intentOf(settledSetup(state)));
}

/** Whether there is a change to run. The drift settings apply at once, with no new run. */
export function isChanged(state: Workspace): boolean {
  return differ({ ...state.setup, drift: null }, { ...appliedSetup(state), drift: null });
}

export function isUnsaved({ setup, stored }: Workspace): boolean {
  return differ(merged(setup, {}), merged(stored.setup, {}));
}
