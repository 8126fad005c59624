import type { ReactElement } from "react";
import { AssayError } from "../../../src-shared/assay-error.ts";
import { call } from "../../app/call.ts";
import type { AnalysisDialogProps } from "../../app/dialogs/analysis-dialog-props.ts";
import { useNotice } from "../../app/use-notice.ts";
import { SaveDialog } from "../../ui/save-dialog.tsx";
import { everyRowWords } from "./reading-words.ts";
import { useChecks } from "./use-checks.ts";

export function PublishDialog({ analysis, onClose }: AnalysisDialogProps): ReactElement {
  const { setup, preview } = analysis;
  const { setupPath, runs, adopt } = useChecks();
  const notice = useNotice();

  async function write(target: { path: string; replace: boolean }, signal: AbortSignal): Promise<void> {
    const { outcome, message, report } = await call(
      "checks.publish",
      { setup, setupPath, ...target },
      { signal },
    );
    adopt(report);
    // The dialog stays open and says why.
    if (outcome !== "published") throw new AssayError("write-failed", message);
    notice(message);
  }

  return (
    <SaveDialog
      title="Publish"
      description={`Copies the file beside this path, then checks ${everyRowWords(preview.source, setup.tables)}. The copy takes the path only if every error check passes.`}
      suggestedName={preview.source.name}
      initialPath={runs.find(({ audit }) => audit)?.audit?.to}
      confirmLabel="Check and publish"
      write={write}
      onClose={onClose}
    />
  );
}
