import type { ColumnProfile } from "../../schema/column-profile.ts";
import type { Report } from "../../schema/report.ts";
import { wordedHistogram } from "../../wording/histogram.ts";
import { counted, formatCount, formatShare } from "../../wording/numbers.ts";
import { rowsMeasured } from "../../wording/report-lines.ts";
import { section, textOf, type Block, type Chart } from "../document.ts";
import { cellValue } from "./cell-value.ts";
import { qualified } from "./qualified.ts";

const MOST_VALUES = 5;

/** For each column, its histogram, or its commonest values where some repeat, or else its lengths. */
export function columnCharts(report: Report): Block[] {
  const charts = report.columns.flatMap((column) => chartOf(column, rowsMeasured(report)) ?? []);
  return section([qualified("Distributions", report)], charts);
}

function chartOf(column: ColumnProfile, rows: number): Chart | null {
  const { name, category, missing, distinct, top } = column;
  const histogram = wordedHistogram(column);
  const titled = (what: string): Pick<Chart, "type" | "title" | "caption" | "category"> => {
    const facts = [what, `${formatCount(distinct ?? 0)} distinct`];
    if (missing) facts.push(`${formatShare(missing, rows)} missing`);
    return { type: "chart", title: [name], caption: facts.join(" · "), category };
  };
  const repeats = (top[0]?.count ?? 0) > 1;
  if (histogram && !(histogram.ofLengths && repeats)) {
    const { bins, edges, ofLengths } = histogram;
    const apart = bins.some(({ far }) => far) ? ", the far ones in an end bar" : "";
    return {
      ...titled((ofLengths ? "Lengths" : "Values") + apart),
      axis: [edges[0] ?? "", edges.length > 1 ? (edges.at(-1) ?? "") : ""],
      bars: bins.map(({ words, count }) => ({ label: words, size: count, figure: counted(count, "row") })),
    };
  }
  if (top.length === 0) return null;
  return {
    ...titled("Commonest"),
    full: rows,
    bars: top.slice(0, MOST_VALUES).map(({ value, count }) => ({
      label: textOf(cellValue(value, column)),
      size: count,
      figure: formatShare(count, rows),
    })),
  };
}
