import type { ReactElement } from "react";
import type { Report } from "../../../src-shared/schema/report.ts";
import { measuredOn } from "../../../src-shared/wording/report-lines.ts";
import { ExportResultDialog } from "../../parts/export-result-dialog.tsx";
import { call } from "../../state/call.ts";
import { fileStem } from "../../ui/file-stem.ts";

export function ExportDialog({ report, onClose }: { report: Report; onClose: () => void }): ReactElement {
  return (
    <ExportResultDialog
      title="Export the report"
      description={`${report.source.name}, ${measuredOn(report)}.`}
      stem={`${fileStem(report.source)}-report`}
      result={report}
      write={(result, to) => call("report.export", { report: result, ...to })}
      onClose={onClose}
    />
  );
}
