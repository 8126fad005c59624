import { useState, type ReactElement } from "react";
import type { Comparison } from "../../../src-shared/schema/comparison.ts";
import type { Report } from "../../../src-shared/schema/report.ts";
import { describeSide } from "../../../src-shared/wording/comparison.ts";
import { visibleText } from "../../../src-shared/wording/values.ts";
import type { OpenRows } from "../../grid/counted-rows.ts";
import { listMoves } from "../../grid/list-moves.ts";
import { useCommands } from "../../state/use-commands.ts";
import { CommandButton } from "../../ui/command-button.tsx";
import { SeverityMark } from "../../ui/severity-mark.tsx";
import { DriftDetail } from "./drift-detail.tsx";
import { DriftList } from "./drift-list.tsx";
import { tellingRows } from "./drift-rows.ts";

interface ComparisonViewProps {
  comparison: Comparison;
  report: Report;
  onOpenRows: OpenRows;
}

export function ComparisonView({ comparison, report, onOpenRows }: ComparisonViewProps): ReactElement {
  const { columns, rowDrift, limits } = comparison;
  const [selectedName, setSelectedName] = useState<string>();
  const index = Math.max(
    0,
    columns.findIndex(({ name }) => name === selectedName),
  );
  const column = columns[index];
  const rows = column && tellingRows(column, report);
  const select = (next: number): void => setSelectedName(columns[next]?.name);
  useCommands({ ...listMoves(columns.length, index, select), showRows: rows && (() => onOpenRows(rows)) });
  const standing = comparison.hasDrift ? "problem" : comparison.hasSchemaChanges ? "note" : "clean";

  return (
    <>
      <header className="verdict drift-verdict" data-standing={standing}>
        <div className="verdict-line">
          <SeverityMark severity={standing} />
          <h1>
            {comparison.verdict
              .split(" · ")
              .flatMap((part, at) => [at > 0 && " · ", <span key={part}>{part}</span>])}
          </h1>
          <CommandButton command="driftSettings" variant="quiet" showsKey>
            Thresholds
          </CommandButton>
          <CommandButton command="chooseBaseline" showsKey>
            Baseline
          </CommandButton>
        </div>
        <section className="coverage" aria-label="What was compared">
          <p>
            <strong>Baseline:</strong> {visibleText(describeSide(comparison.baseline))}
          </p>
          <p className="row-drift" data-drifted={rowDrift.drifted}>
            {rowDrift.summary}
            {rowDrift.drifted && ", which is drift"}. {limits.join(" ")}
          </p>
        </section>
      </header>
      <div className="overview-body">
        <div className="overview-findings">
          <DriftList columns={columns} selected={index} onSelect={select} />
        </div>
        <div key={column?.name} className="overview-detail">
          {column && <DriftDetail column={column} report={report} rows={rows} onOpenRows={onOpenRows} />}
        </div>
      </div>
    </>
  );
}
