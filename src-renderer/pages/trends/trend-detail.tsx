import { useMemo, useState, type ReactElement, type ReactNode } from "react";
import type { Report } from "../../../src-shared/schema/report.ts";
import { largestChangesFirst } from "../../../src-shared/segments/compare-segments.ts";
import { MEASURE_TITLES } from "../../../src-shared/segments/rates.ts";
import { trendBars, type TrendBar } from "../../../src-shared/segments/trends.ts";
import { extentOf, type BarSeries } from "../../charts/bar-series.ts";
import { SeriesChart } from "../../charts/series-chart.tsx";
import type { OpenRows } from "../../grid/counted-rows.ts";
import { listMoves } from "../../grid/list-moves.ts";
import { DetailTools } from "../../parts/time/page-tools.tsx";
import { useCommands } from "../../state/use-commands.ts";
import { CategoryBadge } from "../../ui/category-badge.tsx";
import { CommandButton } from "../../ui/command-button.tsx";
import { MarkLegend } from "./mark-legend.tsx";
import { trendSeries, type TrendLine } from "./trend-lines.ts";

/** Ten years of days. The chart zooms, so it pools far later than a line does. */
const ROOM = 3_660;

interface TrendDetailProps {
  report: Report;
  line: TrendLine;
  tools: ReactNode;
  onOpenRows: OpenRows;
  onBack: () => void;
}

/** The chart opens where this line changed most or, failing that, on its highest share. */
function firstBar({ segments }: Report, line: TrendLine, bars: TrendBar[], series: BarSeries): number {
  const changed = largestChangesFirst(segments).find((position) => {
    const change = segments[position]?.largestChange;
    return line.trend
      ? change?.column === line.trend.column && change.measure === line.measure
      : change?.measure === "rows";
  });
  const highest = series.scale === "share" && extentOf(series)?.[1];
  const at =
    changed === undefined
      ? series.bars.findIndex(({ value }) => value === highest)
      : bars.findIndex((bar) => bar.segments.includes(changed));
  return Math.max(0, at);
}

export function TrendDetail({ report, line, tools, onOpenRows, onBack }: TrendDetailProps): ReactElement {
  const bars = useMemo(() => trendBars(report, ROOM), [report]);
  const series = useMemo(() => trendSeries(report, line, bars), [report, line, bars]);
  const [index, setIndex] = useState(() => firstBar(report, line, bars, series));
  const rows = series.rowsAt(index);
  const moves = listMoves(bars.length, index, setIndex);
  useCommands({
    ...moves,
    moveLeft: moves.moveUp,
    moveRight: moves.moveDown,
    showRows: rows ? () => onOpenRows(rows) : undefined,
  });

  function pick(at: number): void {
    setIndex(at);
    const picked = series.rowsAt(at);
    if (picked) onOpenRows(picked);
  }

  const label = `${line.title} by segment${line.trend ? `: ${MEASURE_TITLES[line.measure]}` : ""}`;
  const category = line.trend ? line.category : undefined;
  return (
    <article className="columns-page time-page" aria-label={line.title} data-series={category}>
      <DetailTools onBack={onBack}>
        {category && <CategoryBadge category={category} />}
        <h2 className="truncated trend-title">{line.title}</h2>
        {tools}
      </DetailTools>
      <div className="trend-readout">
        <p role="status" className="digits">
          <strong>{series.bars[index]?.label}</strong> {series.wordsAt(index)}
        </p>
        <MarkLegend bars={series.bars} />
        <CommandButton command="showRows" showsKey>
          Show rows
        </CommandButton>
      </div>
      <SeriesChart label={label} series={series} selected={index} onPick={pick} />
    </article>
  );
}
