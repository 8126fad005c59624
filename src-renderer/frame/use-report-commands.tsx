import { useState, type ReactElement } from "react";
import type { Report } from "../../src-shared/schema/report.ts";
import { measuredOn } from "../../src-shared/wording/report-lines.ts";
import { call } from "../state/call.ts";
import { useBaseline } from "../state/use-baseline.ts";
import { useCommands } from "../state/use-commands.ts";
import { useNotice } from "../state/use-notice.ts";
import { fileStem } from "../ui/file-stem.ts";
import { SaveDialog } from "../ui/save-dialog.tsx";

/** Declares Save Report and Use as Baseline, and gives the dialog of the former while it is open. */
export function useReportCommands(report: Report | undefined): ReactElement | null {
  const [saving, setSaving] = useState(false);
  const baseline = useBaseline();
  const notice = useNotice();

  function makeBaseline(chosen: Report): void {
    baseline.set(chosen);
    notice("This report is the baseline. Open newer data and run, then see Drift.");
  }

  useCommands({
    saveReport: report && (() => setSaving(true)),
    useAsBaseline: report && report !== baseline.report ? () => makeBaseline(report) : undefined,
  });

  if (!saving || !report) return null;
  const holds = report.valuesLeftOut ? "It holds no cell values." : "It holds some cell values, and no rows.";
  return (
    <SaveDialog
      title="Save report"
      description={`${report.source.name}, ${measuredOn(report)}. It opens without its data, and can be a baseline. ${holds}`}
      suggestedName={`${fileStem(report.source)}.assay.json`}
      write={async (target) => {
        await call("report.export", { report, format: "json", ...target });
        notice(`Saved ${target.path}`);
      }}
      onClose={() => setSaving(false)}
    />
  );
}
