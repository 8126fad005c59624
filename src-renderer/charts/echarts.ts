import { BarChart, CustomChart } from "echarts/charts";
import { DataZoomComponent, GridComponent, TooltipComponent } from "echarts/components";
import * as echarts from "echarts/core";
import { SVGRenderer } from "echarts/renderers";

// Only what is listed here is bundled.
echarts.use([BarChart, CustomChart, DataZoomComponent, TooltipComponent, GridComponent, SVGRenderer]);

// SVG resolves the tokens itself, so a chart follows light and dark without being drawn again.
const AXIS = {
  axisLine: { lineStyle: { color: "var(--border-strong)" } },
  axisTick: { lineStyle: { color: "var(--border-strong)" } },
  axisLabel: { color: "var(--text-muted)", fontSize: 11, hideOverlap: true },
  splitLine: { lineStyle: { color: "var(--border)" } },
};

const THEME = {
  color: ["var(--series)"],
  animation: false,
  categoryAxis: AXIS,
  valueAxis: AXIS,
  timeAxis: AXIS,
};

export function createChart(element: HTMLElement): echarts.EChartsType {
  const textStyle = { fontFamily: getComputedStyle(element).fontFamily };
  return echarts.init(element, { ...THEME, textStyle }, { renderer: "svg" });
}
