import type { EChartsCoreOption, EChartsType } from "echarts/core";
import { createChart } from "./echarts.ts";

const WIDTH = 960;
const PLOT_HEIGHT = 400;
const TITLE_HEIGHT = 44;
const AXIS_HEIGHT = 24;
const MARGIN = 16;
const PNG_SCALE = 2;
const PAINTS = ["fill", "stroke", "stop-color"];

export type ImageFormat = "png" | "svg";

/** The chart as a file: its title over the bars now in view, in today's theme, at one size whatever the window's. */
export async function chartImage(
  chart: EChartsType,
  title: string,
  format: ImageFormat,
): Promise<Uint8Array<ArrayBuffer>> {
  const svg = standaloneSvg(chart, title);
  return format === "svg" ? new TextEncoder().encode(svg) : toPng(svg);
}

function standaloneSvg(shown: EChartsType, title: string): string {
  // Beside the chart, since its colours depend on where it stands.
  const holder = document.createElement("div");
  shown.getDom().after(holder);
  holder.style.cssText = `position: fixed; left: -${2 * WIDTH}px; width: ${WIDTH - 2 * MARGIN}px; height: ${PLOT_HEIGHT}px`;
  const copy = createChart(holder);
  try {
    copy.setOption(withoutSlider(shown.getOption()));
    // On screen, the page may write the names under the bars itself.
    copy.setOption({ xAxis: [{ axisLabel: { show: true } }] });
    const drawn = holder.querySelector("svg");
    if (!drawn) throw new Error("The chart has not been drawn.");
    frame(drawn, title);
    resolveTokens(drawn);
    return new XMLSerializer().serializeToString(drawn);
  } finally {
    copy.dispose();
    holder.remove();
  }
}

/** The slider is a control. It stays in the option, hidden, so that the zoom holds. */
function withoutSlider(option: EChartsCoreOption): EChartsCoreOption {
  const zooms = [option.dataZoom ?? []].flat();
  if (zooms.length === 0) return option;
  return {
    ...option,
    dataZoom: zooms.map((zoom) => ({ ...zoom, show: false })),
    grid: [option.grid ?? []].flat().map((grid) => ({ ...grid, bottom: AXIS_HEIGHT })),
  };
}

function frame(svg: SVGSVGElement, title: string): void {
  const height = PLOT_HEIGHT + TITLE_HEIGHT + MARGIN;
  const part = (name: string, attributes: object, text: string = ""): Element => {
    const element = document.createElementNS(svg.namespaceURI, name);
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
    // XML cannot hold most control characters, and a column's name can.
    element.textContent = text.replace(/\p{Cc}/gu, " ");
    return element;
  };
  const font = { "font-family": getComputedStyle(svg).fontFamily, "font-size": 15, "font-weight": 600 };
  svg.prepend(
    part("title", {}, title),
    part("rect", { x: -MARGIN, y: -TITLE_HEIGHT, width: WIDTH, height, fill: "var(--surface-raised)" }),
    part("text", { y: -MARGIN, fill: "var(--text)", ...font }, title),
  );
  svg.removeAttribute("style");
  svg.setAttribute("width", String(WIDTH));
  svg.setAttribute("height", String(height));
  svg.setAttribute("viewBox", `${-MARGIN} ${-TITLE_HEIGHT} ${WIDTH} ${height}`);
}

/** Outside the app the colour tokens mean nothing. */
function resolveTokens(svg: SVGSVGElement): void {
  for (const paint of PAINTS) {
    for (const element of svg.querySelectorAll(`[${paint}*="var("]`))
      element.setAttribute(paint, getComputedStyle(element).getPropertyValue(paint));
  }
}

async function toPng(svg: string): Promise<Uint8Array<ArrayBuffer>> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * PNG_SCALE, image.height * PNG_SCALE);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
}
