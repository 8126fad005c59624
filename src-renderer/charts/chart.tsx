import type { BarSeriesOption } from "echarts/charts";
import type { GridComponentOption } from "echarts/components";
import type { ComposeOption, EChartsType } from "echarts/core";
import { useEffect, useRef, useState, type ReactElement } from "react";
import "./chart.css";

export type ChartOption = ComposeOption<BarSeriesOption | GridComponentOption>;

/** Any full-size chart: themed, as large as its parent, and loading ECharts only when first shown. */
export function Chart({ option, label }: { option: ChartOption; label: string }): ReactElement {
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
    if (chart && !chart.isDisposed()) chart.setOption(option, { notMerge: true });
  }, [chart, option]);

  return <div ref={holder} className="chart" role="img" aria-label={label} />;
}
