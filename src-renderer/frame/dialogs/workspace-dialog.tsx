import type { ReactElement } from "react";
import { measuredOn } from "../../../src-shared/wording/report-lines.ts";
import { useBlame } from "../../grid/use-blame.ts";
import { useFixList } from "../../grid/use-fix-list.ts";
import { SaveCopyDialog } from "../../pages/clean/save-copy-dialog.tsx";
import { SampleForm } from "../../pages/setup/sample-form/sample-form.tsx";
import { ExportResultDialog } from "../../parts/export-result-dialog.tsx";
import type { AnalysisDialogProps } from "../../parts/page-props.ts";
import { ReadPlanDialog } from "../../parts/plan-dialogs.tsx";
import { call } from "../../state/call.ts";
import { useNotice, useWorkspace } from "../../state/use-window.ts";
import { fileStem } from "../../ui/file-stem.ts";
import { SaveDialog } from "../../ui/save-dialog.tsx";
import { ReplaceSetupDialog } from "./replace-setup-dialog.tsx";
import { SaveSetupDialog } from "./save-setup-dialog.tsx";

/** Whichever of the dataset's dialogs is open. */
export function WorkspaceDialog({ analysis, onClose }: AnalysisDialogProps): ReactElement | undefined {
  const [{ dialog, setup, dataset }] = useWorkspace();
  const notice = useNotice();
  const { report } = analysis;
  const blame = useBlame({ setup: report?.setup ?? setup, fingerprint: report?.source.fingerprint ?? "" });
  const fixList = useFixList(dataset.hasSource ? blame : undefined);
  if (dialog === "sample") return <SampleForm analysis={analysis} onClose={onClose} />;
  if (dialog === "save-copy") return <SaveCopyDialog analysis={analysis} onClose={onClose} />;
  if (dialog === "plan") return <ReadPlanDialog setup={setup} onClose={onClose} />;
  if (dialog === "save-setup") return <SaveSetupDialog onClose={onClose} />;
  if (dialog === "replace-setup") return <ReplaceSetupDialog onClose={onClose} />;
  if (dialog === "save-report" && report) {
    const holds = report.valuesLeftOut ? "no cell values" : "some cell values, and no rows";
    return (
      <SaveDialog
        title="Save report"
        description={`${report.source.name}, ${measuredOn(report)}. It opens without its data, and can be a baseline. It holds ${holds}.`}
        suggestedName={`${fileStem(report.source)}.assay.json`}
        extensions={["json"]}
        write={async (target) => {
          await call("report.export", { report, format: "json", ...target });
          notice(`Saved ${target.path}`);
        }}
        onClose={onClose}
      />
    );
  }
  if (dialog !== "export" || !report) return undefined;
  return (
    <ExportResultDialog
      title="Export the report"
      description={`${report.source.name}, ${measuredOn(report)}.`}
      stem={`${fileStem(report.source)}-report`}
      result={report}
      fixList={fixList}
      write={(result, to) => call("report.export", { report: result, ...to })}
      onClose={onClose}
    />
  );
}
