import type { BarSeriesOption } from "echarts/charts";
import { useMemo, useState, type ReactElement } from "react";
import type { ColumnComparison, Overlay } from "../../../src-shared/schema/comparison.ts";
import type { Report } from "../../../src-shared/schema/report.ts";
import { describeShares, OVERLAY_TITLES } from "../../../src-shared/wording/comparison.ts";
import { ChartBands, PLOT } from "../../charts/chart-bands.tsx";
import { Chart, type ChartOption } from "../../charts/chart.tsx";
import { shareAxis } from "../../charts/share-axis.ts";
import { rowsInWords, type OpenRows } from "../../grid/counted-rows.ts";
import { barRows } from "./drift-rows.ts";

const percent = new Intl.NumberFormat("en-US", { style: "percent", maximumSignificantDigits: 3 });
const MOST_LEVEL_NAMES = 5;

interface OverlayChartProps {
  column: ColumnComparison;
  overlay: Overlay;
  report: Report;
  onOpenRows: OpenRows;
}

/** The baseline is a wide grey bar behind each current one, so that neither hides the other. */
function overlayOption({ of, bars }: Overlay): ChartOption {
  const series = (side: "baseline" | "current", barWidth: string, color: string): BarSeriesOption => ({
    type: "bar",
    silent: true,
    barMinHeight: 2,
    barWidth,
    xAxisIndex: Number(side === "current"),
    itemStyle: { color, borderRadius: [2, 2, 0, 0] },
    data: bars.map((bar) => (bar[side] === 0 ? null : bar[side])),
  });
  const data = bars.map(({ label }) => label);
  const slants = of === "categories" && bars.length > MOST_LEVEL_NAMES;
  // ECharts would drop the names that do not fit, and a category has no neighbour to tell it by.
  const names = { interval: 0, rotate: slants ? 45 : 0, width: 64, overflow: "truncate" } as const;
  return {
    grid: { ...PLOT, ...(slants && { bottom: 60 }), outerBoundsMode: "none" },
    xAxis: [
      { type: "category", data, axisTick: { show: false }, axisLabel: of === "categories" ? names : {} },
      { type: "category", data, show: false },
    ],
    yAxis: {
      type: "value",
      splitNumber: 3,
      ...shareAxis(bars.flatMap(({ baseline, current }) => [baseline, current])),
      axisLabel: { formatter: (share: number) => percent.format(share) },
    },
    series: [series("baseline", "90%", "var(--border-strong)"), series("current", "46%", "var(--series)")],
  };
}

export function OverlayChart({ column, overlay, report, onOpenRows }: OverlayChartProps): ReactElement {
  const [pointed, setPointed] = useState<number | null>(null);
  const option = useMemo(() => overlayOption(overlay), [overlay]);
  const title = OVERLAY_TITLES[overlay.of];
  const bands = overlay.bars.map(
    (bar) => `${bar.label}: ${describeShares(bar)}, ${rowsInWords(bar.rows, report)}`,
  );

  function pick(index: number): void {
    const bar = overlay.bars[index];
    if (bar && bar.rows > 0) onOpenRows(barRows(column, bar));
  }

  return (
    <figure className="histogram overlay-chart">
      <figcaption>
        <h3 className="section-title">{title}</h3>
        {pointed === null ? (
          <span className="overlay-legend">
            <i data-side="baseline" /> Baseline <i /> Current
          </span>
        ) : (
          <span data-pointed>{bands[pointed]}</span>
        )}
      </figcaption>
      <div className="histogram-plot">
        <Chart option={option} label={title} savedTitle={`${column.name}: ${title} (baseline in grey)`} />
        <ChartBands label="Bars" bands={bands} onPoint={setPointed} onPick={pick} />
      </div>
    </figure>
  );
}
