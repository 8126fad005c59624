import type { ReactElement } from "react";
import { AssayError } from "../../../src-shared/assay-error.ts";
import { activeSteps } from "../../../src-shared/clean/recipe.ts";
import type { AnalysisDialogProps } from "../../parts/page-props.ts";
import { useCopyExtras } from "../../parts/recipe/use-copy-extras.tsx";
import { call } from "../../state/call.ts";
import { useChecks } from "../../state/use-checks.ts";
import { useNotice } from "../../state/use-window.ts";
import { SaveDialog } from "../../ui/save-dialog.tsx";
import { everyRowWords } from "../../parts/reading-words.ts";

export function PublishDialog({ analysis, onClose }: AnalysisDialogProps): ReactElement {
  const { setup, preview } = analysis;
  const { setupPath, runs, adopt } = useChecks();
  const notice = useNotice();
  const cleans = activeSteps(setup).length > 0;
  const extras = useCopyExtras(analysis);

  async function write(target: { path: string; replace: boolean }, signal: AbortSignal): Promise<void> {
    const { outcome, message, report } = await call(
      "checks.publish",
      { setup, setupPath, ...target, ...(cleans && extras.pathsFor(target.path)) },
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
      description={`${cleans ? "Cleans and checks" : "Checks"} ${everyRowWords(preview.source, setup.tables)}, and ${cleans ? "puts the cleaned copy at" : "copies the file to"} this path only if every blocking check passes.`}
      suggestedName={preview.source.name}
      initialPath={runs.find(({ audit }) => audit)?.audit?.to}
      confirmLabel="Check and publish"
      besides={cleans ? extras.besides : undefined}
      write={write}
      onClose={onClose}
    >
      {cleans && extras.fields}
    </SaveDialog>
  );
}
