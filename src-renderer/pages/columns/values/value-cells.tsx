import { ArrowRight } from "lucide-react";
import type { ReactElement } from "react";
import { FINDING_KINDS } from "../../../../src-shared/finding-kinds.ts";
import type { ColumnProfile } from "../../../../src-shared/schema/column-profile.ts";
import type { Report } from "../../../../src-shared/schema/report.ts";
import type { CountedValue, ValueLine } from "../../../../src-shared/schema/value-list.ts";
import { counted, formatCount, formatShare } from "../../../../src-shared/wording/numbers.ts";
import { rowsMeasured } from "../../../../src-shared/wording/report-lines.ts";
import { visibleText } from "../../../../src-shared/wording/values.ts";
import { ShareBar } from "../../../charts/share-bar.tsx";
import type { CountedRows } from "../../../grid/counted-rows.ts";
import { CellValue } from "../../../ui/cell-value.tsx";
import { SeverityMark } from "../../../ui/severity-mark.tsx";
import { missingRows, valueRows } from "../column-rows.ts";
import { spellingsOf, type Merging } from "./use-merging.tsx";

const TEXT = { type: "VARCHAR", category: "text" } as const;

export function lineRows(column: ColumnProfile, line: ValueLine): CountedRows {
  if ("value" in line) return line.value === null ? missingRows(column) : valueRows(column, line.value);
  return {
    label: `${valueRows(column, line.commonest).label} in ${counted(line.spellings.length, "spelling")}`,
    selection: { type: "values", column: column.name, values: line.spellings.map(({ value }) => value) },
  };
}

interface ValueCellsProps {
  line: ValueLine;
  column: ColumnProfile;
  report: Report;
  merging: Merging | undefined;
}

export function ValueCells({ line, column, report, merging }: ValueCellsProps): ReactElement {
  const rows = rowsMeasured(report);
  const becomes =
    "value" in line && typeof line.value === "string" ? merging?.replaced.get(line.value) : undefined;
  return (
    <>
      <div role="rowheader">
        {merging && <Tick line={line} merging={merging} />}
        <CellValue value={"value" in line ? line.value : line.commonest} column={column} />
        {becomes !== undefined ? (
          <span className="value-remark" title="The recipe replaces it in the cleaned copy">
            becomes <CellValue value={becomes || null} column={TEXT} />
          </span>
        ) : "value" in line ? (
          <Blame line={line} report={report} />
        ) : (
          <span className="value-remark">{counted(line.spellings.length, "spelling")}</span>
        )}
      </div>
      <div role="gridcell" className="value-count">
        {formatCount(line.count)}
      </div>
      <div role="gridcell" className="value-share">
        <ShareBar part={line.count} whole={rows} />
        {formatShare(line.count, rows)}
      </div>
    </>
  );
}

/** The list keeps the focus, and Space ticks the line under its cursor. */
function Tick({ line, merging }: { line: ValueLine; merging: Merging }): ReactElement {
  const spellings = spellingsOf(line);
  const [first] = spellings;
  return (
    <input
      type="checkbox"
      className="value-tick"
      aria-label={"value" in line ? `Tick ${visibleText(first?.value ?? "missing")}` : "Tick the group"}
      tabIndex={-1}
      disabled={!first}
      checked={first !== undefined && spellings.every(({ value }) => merging.ticked.has(value))}
      onMouseDown={(event) => event.preventDefault()}
      onClick={(event) => event.stopPropagation()}
      onChange={() => merging.flip(spellings)}
    />
  );
}

function Blame({ line, report }: { line: CountedValue; report: Report }): ReactElement | null {
  const { suggestion } = line;
  const finding = report.findings.find(({ id }) => id === line.finding);
  if (!finding) return null;
  const { title } = FINDING_KINDS[finding.kind];
  return (
    <span
      className="value-remark"
      title={suggestion === undefined ? title : `${title}. Likely right: ${visibleText(suggestion)}`}
    >
      <SeverityMark severity={finding.severity} />
      <span className="value-finding" data-spare={suggestion !== undefined}>
        {title}
      </span>
      {suggestion !== undefined && (
        <>
          <ArrowRight size={12} role="img" aria-label="likely right" />
          <CellValue value={suggestion} column={TEXT} />
        </>
      )}
    </span>
  );
}
