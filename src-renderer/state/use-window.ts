import { createContext, use, type Dispatch } from "react";
import type { WorkspaceAction } from "./reduce-workspace.ts";
import type { Action } from "./reduce.ts";
import type { WindowState, Workspace } from "./window-state.ts";

export const WindowContext = createContext<[WindowState, Dispatch<Action>] | null>(null);

export function useWindow(): [WindowState, Dispatch<Action>] {
  const held = use(WindowContext);
  if (!held) throw new Error("The window's state needs a WindowContext above it.");
  return held;
}

/** What it dispatches is dropped once another dataset is open. */
export function useWorkspace(): [Workspace, Dispatch<WorkspaceAction>] {
  const [state, dispatch] = useWindow();
  if (!state.dataset) throw new Error("A workspace needs an open dataset.");
  return [state, (action) => dispatch({ type: "in-workspace", dataset: state.dataset.id, action })];
}

/** Gives the function that shows a message for a few seconds. */
export function useNotice(): (message: string) => void {
  const [, dispatch] = useWindow();
  return (message) => dispatch({ type: "noticed", message });
}

/** Whether reading all of the open source is too short to ask about. */
export function useReadsUnasked(): boolean {
  const [{ dataset }] = useWindow();
  return dataset?.opening?.readsUnasked ?? false;
}
