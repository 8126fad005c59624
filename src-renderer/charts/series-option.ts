import type { BarSeriesOption, CustomSeriesOption } from "echarts/charts";
import { valueWords, type BarSeries } from "./bar-series.ts";
import type { ChartOption } from "./chart.tsx";
import { shareAxis } from "./share-axis.ts";

export const SERIES_PLOT = { left: 76, right: 44, top: 12, bottom: 56 };

function barsOf({ bars }: BarSeries): BarSeriesOption {
  return {
    type: "bar",
    silent: true,
    progressive: 0,
    barCategoryGap: "16%",
    barMinWidth: 1,
    barMaxWidth: 80,
    // The smallest value must show, and a zero, in grey, must not pass for a window with no rows.
    barMinHeight: 2,
    emphasis: { disabled: true },
    data: bars.map(({ value, mark }) => ({
      value: mark === "not-sampled" ? null : value,
      itemStyle: {
        color: value === 0 ? "var(--border-strong)" : "var(--series)",
        opacity: mark === "thin" ? 0.45 : 1,
      },
    })),
  };
}

/** A vertical line on some bars: `[bar, low, high]`, or with `[bar]` alone the plot's whole height. */
function strokes(data: number[][], style: { lineDash?: number[] }): CustomSeriesOption {
  return {
    type: "custom",
    silent: true,
    clip: true,
    z: 3,
    progressive: 0,
    encode: { x: 0, y: [1, 2] },
    data,
    renderItem: ({ dataIndex }, api) => {
      const [at = 0, low, high] = data[dataIndex] ?? [];
      const [x = 0, y1 = 0] = api.coord([at, low ?? 0]);
      const [, y2 = 0] = api.coord([at, high ?? 0]);
      const ends = low === undefined ? { y1: 0, y2: api.getHeight() } : { y1, y2 };
      return {
        type: "line",
        shape: { x1: x, x2: x, ...ends },
        style: { stroke: "var(--text-muted)", lineWidth: 1, ...style },
      };
    },
  };
}

/** Built as elements, so that a label from the data stays text. */
function tooltipOf(series: BarSeries, index: number): HTMLElement[] {
  return [
    Object.assign(document.createElement("strong"), { textContent: series.bars[index]?.label }),
    Object.assign(document.createElement("div"), { textContent: series.wordsAt(index) }),
  ];
}

export function seriesOption(series: BarSeries): ChartOption {
  const { bars, scale } = series;
  const ranges = bars.flatMap(({ range }, at) => (range ? [[at, ...range]] : []));
  const unsampled = bars.flatMap(({ mark }, at) => (mark === "not-sampled" ? [[at]] : []));
  const edge = { borderColor: "var(--border-strong)" };
  return {
    grid: { ...SERIES_PLOT, outerBoundsMode: "none" },
    xAxis: { type: "category", data: bars.map(({ label }) => label), axisLabel: { alignMaxLabel: "right" } },
    yAxis: {
      type: "value",
      minInterval: { count: 1, share: 0.001, level: 0 }[scale],
      ...(scale === "share" && shareAxis(bars.map(({ value, range }) => range?.[1] ?? value ?? 0))),
      axisLabel: { formatter: (value: number) => valueWords(value, scale).replace(".0%", "%") },
    },
    tooltip: {
      trigger: "axis",
      confine: true,
      transitionDuration: 0,
      axisPointer: { type: "shadow", shadowStyle: { color: "var(--text)", opacity: 0.08 } },
      backgroundColor: "var(--surface-raised)",
      textStyle: { color: "var(--text)", fontSize: 12 },
      ...edge,
      formatter: (pointed) => tooltipOf(series, [pointed].flat()[0]?.dataIndex ?? 0),
    },
    dataZoom: [
      { type: "inside" },
      {
        type: "slider",
        height: 16,
        bottom: 10,
        brushSelect: false,
        showDetail: false,
        showDataShadow: false,
        backgroundColor: "var(--surface-sunken)",
        fillerColor: "var(--accent-soft)",
        handleStyle: { color: "var(--surface-thumb)", ...edge },
        ...edge,
      },
    ],
    series: [barsOf(series), strokes(ranges, {}), strokes(unsampled, { lineDash: [2, 4] })],
  };
}
