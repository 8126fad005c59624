import type { ReactElement } from "react";
import type { Mark } from "../../charts/bar-series.ts";

const MARK_NAMES = { thin: "thin", "not-sampled": "has rows, none sampled" };

/** Explains the marks that these bars have. */
export function MarkLegend({ bars }: { bars: readonly { mark: Mark }[] }): ReactElement {
  const used = Object.entries(MARK_NAMES).filter(([mark]) => bars.some((bar) => bar.mark === mark));
  return (
    <>
      {used.map(([mark, name]) => (
        <span key={mark} className="trend-mark" data-mark={mark}>
          {name}
        </span>
      ))}
    </>
  );
}
