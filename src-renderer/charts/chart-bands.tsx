import { useState, type KeyboardEvent, type ReactElement } from "react";

/** The margins of a plot, fixed so that the bands line up with its bars. */
export const PLOT = { left: 44, right: 34, top: 8, bottom: 26 };

interface ChartBandsProps {
  label: string;
  /** What each band stands for, in words. */
  bands: readonly string[];
  onPoint: (index: number | null) => void;
  onPick: (index: number) => void;
}

/** A full-height button over each bar, so that the smallest bar is as easy to hit, and the keyboard reaches all. */
export function ChartBands({ label, bands, onPoint, onPick }: ChartBandsProps): ReactElement {
  const [current, setCurrent] = useState(0);

  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    const next = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: bands.length - 1 }[
      event.key
    ];
    if (next === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    event.currentTarget.querySelectorAll("button")[next]?.focus();
  }

  return (
    <div
      className="chart-bands"
      role="toolbar"
      aria-label={label}
      style={PLOT}
      onKeyDown={onKeyDown}
      onPointerLeave={() => onPoint(null)}
      onBlur={() => onPoint(null)}
    >
      {bands.map((band, index) => (
        <button
          key={index}
          type="button"
          aria-label={band}
          tabIndex={index === current ? 0 : -1}
          onFocus={() => {
            setCurrent(index);
            onPoint(index);
          }}
          onPointerMove={() => onPoint(index)}
          onClick={() => onPick(index)}
        />
      ))}
    </div>
  );
}
