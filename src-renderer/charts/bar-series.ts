import { formatNumber, formatShare } from "../../src-shared/wording/numbers.ts";

/** A thin bar rests on few sampled rows. One that is not sampled has rows, and none were drawn. */
export type Mark = "thin" | "not-sampled" | null;

export interface SeriesBar {
  label: string;
  /** Null leaves its place empty. */
  value: number | null;
  range: [low: number, high: number] | null;
  mark: Mark;
}

/** Bars in sequence, for the small chart of a line and for the full one. */
export interface BarSeries {
  /** Counts and shares rise from zero. A level, such as a mean, has no natural floor. */
  scale: "count" | "share" | "level";
  bars: SeriesBar[];
  wordsAt: (index: number) => string;
}

/** The lowest and the highest value; null when there is none. */
export function extentOf({ bars }: Pick<BarSeries, "bars">): [low: number, high: number] | null {
  const values = bars.flatMap(({ value }) => value ?? []);
  return values.length === 0 ? null : [Math.min(...values), Math.max(...values)];
}

export function valueWords(value: number, scale: BarSeries["scale"]): string {
  return scale === "share" ? formatShare(value, 1) : formatNumber(value);
}
