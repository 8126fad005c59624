import type { ColumnComparison, Comparison, OverlayBar } from "../schema/comparison.ts";
import { describeShares, OVERLAY_TITLES } from "../wording/comparison.ts";
import { section, styled, type Bar, type Block, type Chart } from "./document.ts";

const MOST_CATEGORIES = 8;

/** Both distributions of each column that changed, in the comparison's order. */
export function comparisonCharts({ columns }: Comparison): Block[] {
  return section(["Distributions"], columns.filter(({ status }) => status !== "ok").flatMap(overlayChart));
}

function overlayChart({ name, category, drift, overlay }: ColumnComparison): Chart[] {
  if (overlay === null || overlay.bars.length < 2) return [];
  const chart: Chart = {
    type: "chart",
    title: drift.drifted ? [name, styled("problem", "Drifted")] : [name],
    caption: OVERLAY_TITLES[overlay.of],
    legend: ["Baseline", "Current"],
    category,
    bars: overlay.bars.map(barOf),
  };
  const { bars } = chart;
  if (overlay.of !== "categories")
    return [{ ...chart, axis: [bars[0]?.label ?? "", bars.at(-1)?.label ?? ""] }];
  if (bars.length <= MOST_CATEGORIES) return [chart];
  const moved = ({ size, baseline = 0 }: Bar): number => Math.abs(size - baseline);
  const most = bars.toSorted((a, b) => moved(b) - moved(a)).slice(0, MOST_CATEGORIES);
  return [{ ...chart, caption: "Share of the categories that moved most", bars: most }];
}

function barOf(bar: OverlayBar): Bar {
  return { label: bar.label, size: bar.current, baseline: bar.baseline, figure: describeShares(bar) };
}
