import type { ReactElement } from "react";
import { failingRows } from "../../../src-shared/checks/health.ts";
import type { CheckResult, ChecksReport } from "../../../src-shared/schema/check-results.ts";
import { counted, formatCount } from "../../../src-shared/wording/numbers.ts";
import { placeLabel } from "../../../src-shared/wording/places.ts";
import { RequestDrawer } from "../../grid/rows-drawer.tsx";
import { Concentrations } from "../../parts/concentrations.tsx";

export interface FailingRows {
  label: string;
  report: ChecksReport;
  result: CheckResult;
}

interface FailingPlacesProps {
  rows: FailingRows;
  onOpenRows: (rows: FailingRows) => void;
}

export function FailingPlaces({ rows, onOpenRows }: FailingPlacesProps): ReactElement {
  const { label, report, result } = rows;
  // Only the source's own rows are kept, so a check on another table would read that again.
  const readsNothing = result.tables.every((name) => name === "data");
  return (
    <Concentrations
      known={result.concentrations}
      request={result.state === "failed" && readsNothing ? failingRows(report, result) : null}
      rowsInWords={(count) => counted(count, "row")}
      onOpen={({ place, selection, rows: failedRows }) =>
        onOpenRows({
          label: `${label} · ${placeLabel(place)}`,
          report,
          result: { ...result, selection, failedRows },
        })
      }
    />
  );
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
