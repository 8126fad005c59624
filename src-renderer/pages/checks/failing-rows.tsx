import type { ReactElement } from "react";
import { failingRows } from "../../../src-shared/checks/health.ts";
import type { CheckResult, ChecksReport } from "../../../src-shared/schema/check-results.ts";
import { counted, formatCount } from "../../../src-shared/wording/numbers.ts";
import { RequestDrawer } from "../../grid/rows-drawer.tsx";

export interface FailingRows {
  label: string;
  report: ChecksReport;
  result: CheckResult;
}

export function FailingRowsDrawer({
  rows,
  onClose,
}: {
  rows: FailingRows;
  onClose: () => void;
}): ReactElement | null {
  const { label, report, result } = rows;
  const request = failingRows(report, result);
  // A query's rows may come from a join or a grouping, and so are no share of the table's.
  const whole = result.type === "custom_sql" ? null : report.rows;
  return (
    request && (
      <RequestDrawer
        request={request}
        label={label}
        sourceName={report.source.name}
        severity={result.severity === "error" ? "problem" : "note"}
        headingOf={(total) =>
          whole === null ? counted(total, "row") : `${formatCount(total)} of ${counted(whole, "row")}`
        }
        onClose={onClose}
      />
    )
  );
}
