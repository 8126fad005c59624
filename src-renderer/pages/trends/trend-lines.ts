import type { Report } from "../../../src-shared/schema/report.ts";
import type { Category } from "../../../src-shared/schema/scalar.ts";
import type { ColumnTrend } from "../../../src-shared/schema/segments.ts";
import { isRate, MEASURE_TITLES, type TrendMeasure } from "../../../src-shared/segments/rates.ts";
import {
  columnsByChange,
  trendPoints,
  type TrendBar,
  type TrendPoint,
} from "../../../src-shared/segments/trends.ts";
import { counted, formatCount, formatNumber, formatShare } from "../../../src-shared/wording/numbers.ts";
import { visibleText } from "../../../src-shared/wording/values.ts";
import type { BarSeries, Mark } from "../../charts/bar-series.ts";
import { rowsInWords, type CountedRows } from "../../grid/counted-rows.ts";
import { figureRows, partRows } from "../../parts/time/figure-rows.ts";

/** A line of the page: a count of rows, or one measure of a column. */
export type TrendLine = { key: string; title: string } & (
  | { trend: null; counts: "totalRows" | "evaluatedRows" }
  | { trend: ColumnTrend; measure: TrendMeasure; category: Category | undefined; steady: boolean }
);

export interface TrendSeries extends BarSeries {
  rowsAt: (index: number) => CountedRows | null;
}

export function trendLines(report: Report, measure: TrendMeasure): TrendLine[] {
  const categories = new Map(report.columns.map(({ name, category }) => [name, category]));
  const sampled: TrendLine = { key: "sampled", title: "Sampled rows", trend: null, counts: "evaluatedRows" };
  // Among the steady columns, those with something to draw come first.
  const isFlat = ({ trend }: { trend: ColumnTrend }): number => Number(!trend[measure]?.some(Boolean));
  const columns = columnsByChange(report, measure).sort((a, b) => isFlat(a) - isFlat(b));
  return [
    { key: "rows", title: "Rows", trend: null, counts: "totalRows" },
    ...(report.run.precision === "sampled" ? [sampled] : []),
    ...columns.map(({ trend, change }) => ({
      key: `column ${trend.column}`,
      title: visibleText(trend.column),
      trend,
      measure,
      category: categories.get(trend.column),
      steady: change === 0,
    })),
  ];
}

export function rowsWords({
  totalRows,
  evaluatedRows,
}: Pick<TrendBar, "totalRows" | "evaluatedRows">): string {
  if (totalRows === 0) return "no rows";
  const sampled = evaluatedRows === 0 ? "none" : formatCount(evaluatedRows);
  return counted(totalRows, "row") + (evaluatedRows === totalRows ? "" : `, ${sampled} sampled`);
}

function pointWords(report: Report, measure: TrendMeasure, bar: TrendBar, point: TrendPoint): string {
  const { value, count, range, averaged } = point;
  const title = MEASURE_TITLES[measure];
  if (bar.evaluatedRows === 0) return rowsWords(bar);
  const rows = rowsInWords(bar.evaluatedRows, report) + (bar.state === "thin" ? " (thin)" : "");
  if (value === null) return `no ${title} in ${rows}`;
  if (count !== null) {
    const interval = range ? `; 95% interval ${range.map((end) => formatShare(end, 1)).join(" to ")}` : "";
    return `${formatShare(value, 1)} ${title}, ${formatCount(count)} of ${rows}${interval}`;
  }
  if (!averaged) return `${title} ${formatNumber(value)} in ${rows}`;
  const spread = range?.map(formatNumber).join(" to ") ?? "";
  return `${title} ${formatNumber(value)} on average over ${counted(bar.segments.length, "segment")} (${spread})`;
}

export function markOf({ state }: TrendBar): Mark {
  return state === "thin" || state === "not-sampled" ? state : null;
}

export function trendSeries(report: Report, line: TrendLine, bars: readonly TrendBar[]): TrendSeries {
  if (line.trend === null) {
    const isExact = line.counts === "totalRows";
    return {
      scale: "count",
      bars: bars.map((bar) => ({
        label: visibleText(bar.label),
        value: bar.state === "no-rows" ? null : bar[line.counts],
        range: null,
        mark: isExact ? null : markOf(bar),
      })),
      wordsAt: (index) => (bars[index] ? rowsWords(bars[index]) : ""),
      rowsAt: (index) => (bars[index] ? partRows(bars[index]) : null),
    };
  }
  const { trend, measure } = line;
  const points = trendPoints(report, trend, measure, bars);
  return {
    scale: isRate(measure) ? "share" : measure === "distinct" ? "count" : "level",
    bars: bars.map((bar, index) => ({
      label: visibleText(bar.label),
      value: points[index]?.value ?? null,
      range: points[index]?.range ?? null,
      mark: markOf(bar),
    })),
    wordsAt: (index) =>
      bars[index] && points[index] ? pointWords(report, measure, bars[index], points[index]) : "",
    rowsAt: (index) =>
      bars[index] ? figureRows(bars[index], trend.column, measure, points[index]?.value ?? null) : null,
  };
}
