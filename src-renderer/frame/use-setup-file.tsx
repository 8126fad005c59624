import { hashKey } from "@tanstack/react-query";
import { useLayoutEffect, useState, type ReactElement } from "react";
import { toErrorData } from "../../src-shared/assay-error.ts";
import { call } from "../state/call.ts";
import { merged } from "../state/setup-changes.ts";
import type { Analysis } from "../state/use-analysis.ts";
import { useCommands } from "../state/use-commands.ts";
import type { Jobs } from "../state/use-jobs.ts";
import { useNotice } from "../state/use-notice.ts";
import { fileStem } from "../ui/file-stem.ts";
import { SaveDialog } from "../ui/save-dialog.tsx";

interface SetupFile {
  /** Where the setup was last opened from or saved to. */
  path: string | undefined;
  /** Save Setup's dialog, while it is open. */
  dialog: ReactElement | false;
}

/** Declares Open Setup and Save Setup, and tells the shell while there are changes to save. */
export function useSetupFile(
  analysis: Analysis,
  jobs: Jobs,
  firstPath: string | undefined,
  onLoaded: () => void,
): SetupFile {
  const [path, setPath] = useState(firstPath);
  const [saving, setSaving] = useState(false);
  const [stored, setStored] = useState(analysis.setup);
  const notice = useNotice();
  const unsaved = hashKey([merged(analysis.setup, {})]) !== hashKey([merged(stored, {})]);
  // Before the change shows, so that a close that follows it is judged by it.
  useLayoutEffect(() => void call("window.unsaved", { unsaved }), [unsaved]);

  async function load(): Promise<void> {
    try {
      const [chosen] = (await call("dialog.open", { kind: "setup" })) ?? [];
      if (chosen === undefined) return;
      const loaded = await call("setup.load", { path: chosen });
      analysis.replace(loaded);
      setStored(loaded);
      setPath(chosen);
      jobs.setFailure(undefined);
      onLoaded();
    } catch (error) {
      jobs.setFailure({ title: "Could not open the setup", message: toErrorData(error).message });
    }
  }

  async function write(target: { path: string; replace: boolean }): Promise<void> {
    await call("setup.save", { setup: analysis.setup, from: path, draft: analysis.draft, ...target });
    setPath(target.path);
    setStored(analysis.setup);
    notice(`Saved ${target.path}`);
  }

  useCommands({ openSetup: () => void load(), saveSetup: () => setSaving(true) });

  const dialog = saving && (
    <SaveDialog
      title="Save setup"
      description="The command line runs the same file with --setup. Comments in it are kept."
      suggestedName={`${fileStem(analysis.preview.source)}.assay.yml`}
      initialPath={path}
      write={write}
      onClose={() => setSaving(false)}
    />
  );
  return { path, dialog };
}
