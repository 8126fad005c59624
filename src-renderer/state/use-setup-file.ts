import { useLayoutEffect } from "react";
import { toErrorData } from "../../src-shared/assay-error.ts";
import { call } from "./call.ts";
import { isUnsaved } from "./staged-setup.ts";
import { useCommands } from "./use-commands.ts";
import { useWindow, useWorkspace } from "./use-window.ts";

/** Declares Open Setup and Save Setup, and tells the shell while there are changes to save. */
export function useSetupFile(): void {
  const [state, dispatch] = useWorkspace();
  const [, toWindow] = useWindow();
  const unsaved = isUnsaved(state);
  // Before the change shows, so that a close that follows it is judged by it.
  useLayoutEffect(() => void call("window.unsaved", { unsaved }), [unsaved]);

  async function load(): Promise<void> {
    try {
      const [path] = (await call("dialog.open", { kind: "setup" })) ?? [];
      if (path !== undefined)
        dispatch({ type: "setup-offered", path, setup: await call("setup.load", { path }) });
    } catch (error) {
      const failure = { title: "Could not open the setup", message: toErrorData(error).message };
      toWindow({ type: "failed", failure });
    }
  }

  useCommands({
    openSetup: () => void load(),
    saveSetup: () => toWindow({ type: "dialog-opened", dialog: "save-setup" }),
  });
}
