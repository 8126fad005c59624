import type { BarSeriesOption, CustomSeriesOption } from "echarts/charts";
import type {
  DataZoomComponentOption,
  GridComponentOption,
  TooltipComponentOption,
} from "echarts/components";
import type { ComposeOption, EChartsType } from "echarts/core";
import { useEffect, useRef, useState, type ReactElement } from "react";
import { SaveChart } from "./save-chart.tsx";
import "./chart.css";

export type ChartOption = ComposeOption<
  | BarSeriesOption
  | CustomSeriesOption
  | DataZoomComponentOption
  | TooltipComponentOption
  | GridComponentOption
>;

interface ChartProps {
  option: ChartOption;
  label: string;
  /** The title of its saved picture, where the label would not say enough away from the page. */
  savedTitle?: string;
  /** Gives the chart once it is drawn, to a parent that listens to it or steers it. */
  onDrawn?: (chart: EChartsType) => void;
}

/** Any full-size chart: themed, as large as its parent, and loading ECharts only when first shown. */
export function Chart({ option, label, savedTitle = label, onDrawn }: ChartProps): ReactElement {
  const holder = useRef<HTMLDivElement>(null);
  const [chart, setChart] = useState<EChartsType | null>(null);

  useEffect(() => {
    const element = holder.current;
    if (!element) return;
    let made: EChartsType | undefined;
    let isShown = true;
    const observer = new ResizeObserver(() => made?.resize());
    void import("./echarts.ts").then(({ createChart }) => {
      if (!isShown) return;
      made = createChart(element);
      observer.observe(element);
      setChart(made);
    });
    return () => {
      isShown = false;
      observer.disconnect();
      made?.dispose();
    };
  }, []);

  useEffect(() => {
    if (!chart || chart.isDisposed()) return;
    chart.setOption(option, { notMerge: true });
    onDrawn?.(chart);
  }, [chart, option, onDrawn]);

  return (
    <>
      <div ref={holder} className="chart" role="img" aria-label={label} />
      {chart && <SaveChart chart={chart} title={savedTitle} />}
    </>
  );
}
