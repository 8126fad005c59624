import type { ReactElement } from "react";
import { healthLine } from "../../../src-shared/checks/wording.ts";
import type { ChecksReport } from "../../../src-shared/schema/check-results.ts";
import { ExportResultDialog } from "../../parts/export-result-dialog.tsx";
import { call } from "../../state/call.ts";
import { fileStem } from "../../ui/file-stem.ts";

export function ExportResultsDialog({
  report,
  onClose,
}: {
  report: ChecksReport;
  onClose: () => void;
}): ReactElement {
  return (
    <ExportResultDialog
      title="Export the results"
      description={`${report.source.name}: ${healthLine(report)}.`}
      stem={`${fileStem(report.source)}-checks`}
      result={report}
      write={(checks, to) => call("report.exportChecks", { checks, ...to })}
      onClose={onClose}
    />
  );
}
