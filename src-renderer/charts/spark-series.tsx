import { useState, type MouseEvent, type ReactElement } from "react";
import { extentOf, type BarSeries } from "./bar-series.ts";
import "./series.css";

const HEIGHT = 26;
const TICK = 2;
const BAR_WIDTH = 0.82;
/** Shares under this stay low, so that one stray row does not look like a break. */
const LEAST_TOP_SHARE = 0.05;

/** One path for each look, however many bars there are. A bar is one unit wide. */
function pathsOf(series: BarSeries): Record<"plain" | "thin" | "zero" | "not-sampled", string> {
  const paths = { plain: "", thin: "", zero: "", "not-sampled": "" };
  // A thin bar can be wild, so it is cut off at the scale of the others and does not flatten them.
  const solid = series.bars.filter(({ mark }) => mark === null);
  const [low, high] = extentOf({ bars: solid }) ?? extentOf(series) ?? [0, 0];
  const top = series.scale === "share" ? Math.max(high, LEAST_TOP_SHARE) : high;
  series.bars.forEach(({ value, mark }, at) => {
    const box = (y: number, height: number, width: number = BAR_WIDTH): string =>
      `M${at} ${y.toFixed(1)}h${width}v${height.toFixed(1)}h${-width}z`;
    if (mark === "not-sampled") paths[mark] += `M${at + BAR_WIDTH / 2} 0v${HEIGHT}`;
    else if (value === null) return;
    else if (series.scale === "level") {
      const depth = high > low ? (high - value) / (high - low) : 0.5;
      paths[mark ?? "plain"] += box(Math.max(0, Math.min(1, depth)) * (HEIGHT - TICK), TICK, 1);
    } else if (value === 0) paths.zero += box(HEIGHT - 1, 1, 1);
    else {
      const height = Math.max(TICK, HEIGHT * Math.min(1, value / top));
      paths[mark ?? "plain"] += box(HEIGHT - height, height);
    }
  });
  return paths;
}

interface SparkSeriesProps {
  label: string;
  series: BarSeries;
  /** Drawn in grey, as nothing happens in it. */
  quiet?: boolean;
  /** Says whether it had anything to open. If not, the click goes on to the line. */
  onPick: (index: number) => boolean;
}

/** A series small enough for a line of a table, as wide as its cell. */
export function SparkSeries({ label, series, quiet = false, onPick }: SparkSeriesProps): ReactElement {
  const [pointed, setPointed] = useState<number | null>(null);
  const count = series.bars.length;
  const bar = pointed === null ? undefined : series.bars[pointed];

  function indexAt({ clientX, currentTarget }: MouseEvent): number {
    const { left, width } = currentTarget.getBoundingClientRect();
    return Math.max(0, Math.min(count - 1, Math.floor((count * (clientX - left)) / width)));
  }

  return (
    <svg
      className="spark-series"
      height={HEIGHT}
      viewBox={`0 0 ${count} ${HEIGHT}`}
      preserveAspectRatio="none"
      role="img"
      aria-label={label}
      data-quiet={quiet}
      onPointerMove={(event) => setPointed(indexAt(event))}
      onPointerLeave={() => setPointed(null)}
      onClick={(event) => onPick(indexAt(event)) && event.stopPropagation()}
    >
      {Object.entries(pathsOf(series)).map(
        ([look, path]) => path && <path key={look} d={path} data-look={look} />,
      )}
      {pointed !== null && bar && (
        <rect x={pointed} width={BAR_WIDTH} height={HEIGHT}>
          <title>{`${bar.label}: ${series.wordsAt(pointed)}`}</title>
        </rect>
      )}
    </svg>
  );
}
