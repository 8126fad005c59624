import { useMemo, useState, type ReactElement } from "react";
import type { Bin } from "../../src-shared/schema/column-profile.ts";
import { ChartBands } from "./chart-bands.tsx";
import { Chart } from "./chart.tsx";
import { histogramOption } from "./histogram-option.ts";

interface HistogramProps {
  title: string;
  /** What it is of, such as a column, for the title of its saved picture. */
  subject?: string;
  bins: readonly Bin[];
  edges: readonly string[];
  /** Each bin and its count, in words. */
  descriptions: readonly string[];
  onPick: (index: number) => void;
}

export function Histogram({
  title,
  subject,
  bins,
  edges,
  descriptions,
  onPick,
}: HistogramProps): ReactElement {
  const [pointed, setPointed] = useState<number | null>(null);
  const option = useMemo(() => histogramOption(bins, edges), [bins, edges]);
  return (
    <figure className="histogram">
      <figcaption>
        <h3 className="section-title">{title}</h3>
        <span data-pointed={pointed !== null}>
          {pointed === null ? "Choose a bar to see its rows" : descriptions[pointed]}
        </span>
      </figcaption>
      <div className="histogram-plot">
        <Chart option={option} label={title} savedTitle={subject && `${subject}: ${title}`} />
        <ChartBands label="Bars" bands={descriptions} onPoint={setPointed} onPick={onPick} />
      </div>
    </figure>
  );
}
