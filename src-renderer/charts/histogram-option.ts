import { range } from "d3-array";
import type { BarSeriesOption } from "echarts/charts";
import type { Bin } from "../../src-shared/schema/column-profile.ts";
import { PLOT } from "./chart-bands.tsx";
import type { ChartOption } from "./chart.tsx";

const compact = new Intl.NumberFormat("en-US", { notation: "compact", maximumFractionDigits: 1 });
const LABEL_CHARACTERS_ACROSS = 72;
const ROUND_STEPS = [1, 2, 4, 5, 10, 20];
const FAR_BAR = {
  itemStyle: { color: "var(--text-faint)" },
  label: { show: true, position: "top", formatter: "far", color: "var(--text-muted)", fontSize: 11 },
} as const;

/** `edges` names the start of each bin, then the end of the last; or, when each bin is one value, only that. */
export function histogramOption(bins: readonly Bin[], edges: readonly string[]): ChartOption {
  // A bar of far values is not to scale, so its outer edge is not on the axis.
  const [first, last] = [bins[0]?.far ? 1 : 0, bins.length - (bins.at(-1)?.far ? 1 : 0)];
  const longest = Math.max(...edges.slice(first, last + 1).map((edge) => edge.length));
  const least = (bins.length * (longest + 3)) / LABEL_CHARACTERS_ACROSS;
  const every = ROUND_STEPS.find((step) => step >= least) ?? bins.length;
  const isByValue = edges.length === bins.length;
  const isLong = longest > 10;
  const customValues = range(first, last + 1, every);
  return {
    grid: { ...PLOT, outerBoundsMode: "none" },
    xAxis: [
      { type: "category", show: isByValue, data: bins.map((_, index) => edges[index] ?? "") },
      // A second axis puts the labels on the edges between bars, where the round numbers are.
      {
        type: "value",
        show: !isByValue,
        position: "bottom",
        min: 0,
        max: bins.length,
        splitLine: { show: false },
        axisLine: { show: true },
        axisTick: { show: true, customValues },
        axisLabel: {
          customValues,
          formatter: (index: number) => edges[index] ?? "",
          ...(isLong && { alignMinLabel: "left" }),
          ...(isLong && customValues.at(-1) === last && { alignMaxLabel: "right" }),
        },
      },
    ],
    yAxis: {
      type: "value",
      minInterval: 1,
      splitNumber: 3,
      axisLine: { show: false },
      axisTick: { show: false },
      axisLabel: { formatter: (count: number) => compact.format(count) },
    },
    series: {
      type: "bar",
      silent: true,
      barCategoryGap: "8%",
      // One stray row among millions must still show, and an empty bin must not.
      barMinHeight: 2,
      itemStyle: { borderRadius: [2, 2, 0, 0] },
      data: bins.map(({ count, far }) => ({ value: count === 0 ? null : count, ...(far && FAR_BAR) })),
    } satisfies BarSeriesOption,
  };
}
