import { useState, type ReactElement } from "react";
import type { Report } from "../../src-shared/schema/report.ts";
import type { Selection } from "../../src-shared/schema/selection.ts";
import { RowsDrawer } from "../grid/rows-drawer.tsx";
import type { ReportPageProps } from "../parts/page-props.ts";
import { usePlan } from "../state/engine-queries.ts";
import { canResample, EVERY_ROW, withNewSeed } from "../state/setup-changes.ts";
import type { Analysis } from "../state/use-analysis.ts";
import { useCommands } from "../state/use-commands.ts";
import { useNotice } from "../state/use-notice.ts";
import { CommandButton } from "../ui/command-button.tsx";
import { EmptyState } from "../ui/empty-state.tsx";

interface ReportViewProps {
  View: (props: ReportPageProps) => ReactElement;
  report: Report;
  analysis: Analysis;
  wantedColumn: string | undefined;
}

/** A page of the report, with the rows drawer under it. */
export function ReportView({ View, report, analysis, wantedColumn }: ReportViewProps): ReactElement {
  const [rows, setRows] = useState<{ label: string; selection: Selection }>();
  const notice = useNotice();
  const { precision } = report.run;
  const idle = !analysis.job;
  const everyRowPlan = usePlan(analysis.amended(EVERY_ROW), idle && precision !== "exact");
  const everyRow = idle && precision !== "exact" ? () => analysis.rerun(EVERY_ROW) : undefined;
  const redraws = idle && canResample(report);
  useCommands({ everyRow, resample: redraws ? () => analysis.rerun(withNewSeed(report.setup)) : undefined });

  return (
    <>
      <div className="page">
        <View
          report={report}
          analysis={analysis}
          onOpenRows={idle ? setRows : () => notice("Rows open once the read has ended.")}
          wantedColumn={wantedColumn}
          onCheckEveryRow={everyRow}
          everyRowSeconds={everyRowPlan.data?.estimatedSeconds}
        />
      </div>
      {rows && <RowsDrawer report={report} {...rows} onClose={() => setRows(undefined)} />}
    </>
  );
}

export function NoReportYet({ analysis }: { analysis: Analysis }): ReactElement {
  const plan = usePlan(analysis.setup, !analysis.job);
  return (
    <EmptyState title="No report yet" action={<CommandButton command="run" variant="primary" showsKey />}>
      A run fills this page. {plan.data?.summary}
    </EmptyState>
  );
}
