import { ArrowRight } from "lucide-react";
import type { ReactElement } from "react";
import type { EvidenceItem, Finding } from "../../../src-shared/schema/finding.ts";
import type { Report } from "../../../src-shared/schema/report.ts";
import { formatCount, formatShare } from "../../../src-shared/wording/numbers.ts";
import { isSetAside, rowsMeasured } from "../../../src-shared/wording/report-lines.ts";
import { formatValue } from "../../../src-shared/wording/values.ts";
import { CountLine } from "../../charts/count-line.tsx";
import { findingRows, rowsInWords, type OpenRows } from "../../grid/counted-rows.ts";
import { RowPlace } from "../../grid/row-place.tsx";
import { CellValue, VisibleText } from "../../ui/cell-value.tsx";
import { differingStretches } from "./differing-stretches.ts";

const PLAIN_TEXT = { type: "VARCHAR", category: "text" } as const;

interface EvidenceProps {
  finding: Finding;
  report: Report;
  onOpenRows: OpenRows;
}

/** Items of one group together; all the ungrouped ones as one more. */
function grouped(items: readonly EvidenceItem[]): EvidenceItem[][] {
  return [...new Set(items.map((item) => item.group))].map((group) =>
    items.filter((item) => item.group === group),
  );
}

function slipIn({
  value,
  suggestion,
}: EvidenceItem): ReturnType<typeof differingStretches>[number] | undefined {
  return suggestion === undefined ? undefined : differingStretches([String(value), suggestion])[0];
}

export function Evidence({ finding, report, onOpenRows }: EvidenceProps): ReactElement {
  const { items, more } = finding.evidence;
  const column = report.columns.find(({ name }) => name === finding.columns[0]) ?? PLAIN_TEXT;
  const whole = rowsMeasured(report);

  function open({ label, value, selection }: EvidenceItem): void {
    const words = [label, value === undefined ? undefined : `“${formatValue(value, column)}”`].filter(
      Boolean,
    );
    const subject = findingRows(value === undefined ? { ...finding, columns: [] } : finding).label;
    onOpenRows({ label: `${subject} · ${words.join(" ")}`, selection });
  }

  return (
    <section className="evidence" aria-label="Evidence">
      <h3 className="section-title">Evidence</h3>
      {grouped(items).map((group, position) => {
        const spellings = finding.kind === "mixed-spellings" ? group.map(({ value }) => String(value)) : [];
        const differing = differingStretches(spellings);
        return (
          <ul key={position} className="count-lines">
            {group.map((item, index) => (
              <CountLine
                key={index}
                count={item.rows}
                whole={whole}
                words={rowsInWords(item.rows, report)}
                share={isSetAside(item.selection) ? "" : formatShare(item.rows, whole)}
                onOpen={() => open(item)}
                note={item.note && <VisibleText text={item.note} />}
              >
                {item.label !== undefined && (
                  <span className={item.value === undefined ? undefined : "muted"}>
                    <VisibleText text={item.label} />
                  </span>
                )}
                <RowPlace selection={item.selection} />
                {item.value !== undefined && (
                  <CellValue value={item.value} column={column} marked={differing[index] ?? slipIn(item)} />
                )}
                {item.suggestion !== undefined && (
                  <span className="evidence-suggestion">
                    <ArrowRight size={12} aria-label="is likely" />
                    <CellValue value={item.suggestion} column={PLAIN_TEXT} />
                  </span>
                )}
              </CountLine>
            ))}
          </ul>
        );
      })}
      {more > 0 && <p className="muted">And {formatCount(more)} more.</p>}
    </section>
  );
}
