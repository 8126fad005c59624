import type { Bin, ColumnProfile } from "../schema/column-profile.ts";
import type { Scalar } from "../schema/scalar.ts";
import { formatCount } from "./numbers.ts";
import { formatValue, visibleText } from "./values.ts";

/** A figure with every digit, its thousands grouped. */
export function exactWords(value: Scalar, column: ColumnProfile): string {
  const text = formatValue(value, column);
  if (typeof value !== "number" && column.category !== "number") return visibleText(text);
  return text.replace(/(?<=^-?)\d{4,}/, (whole) => formatCount(BigInt(whole)));
}

export interface WordedHistogram {
  ofLengths: boolean;
  /** The start of each bin, then the end of the last, unless each bin is one value. */
  edges: string[];
  bins: (Bin & { includesTo: boolean; words: string })[];
}

/** A column's histogram, or else that of its lengths, with each bin's span in words. */
export function wordedHistogram(column: ColumnProfile): WordedHistogram | null {
  const ofLengths = column.histogram === null;
  const plain = column.histogram ?? column.length?.histogram ?? [];
  const last = plain.at(-1);
  if (!last) return null;

  const isWhole = ofLengths || column.type.includes("INT");
  const { min, max } = column.length ?? column;
  const starts = plain.map(({ from, far }, index) => (far && index === 0 ? min : from));
  const edges = edgeWords([...starts, last.far ? max : last.to], column);
  const bins = plain.map((bin, index) => {
    const { from, to } = bin;
    const includesTo = bin === last;
    const [start = "", end = ""] = edges.slice(index);
    const holdsTo = includesTo && to === max;
    const isOneWide = isWhole && typeof from === "number" && to === from + 1;
    const isOneValue = from === to || (isOneWide && !holdsTo);
    const span = isOneValue ? start : `${start} to ${includesTo ? "" : "under "}${end}`;
    return { ...bin, includesTo, isOneValue, words: ofLengths ? `length ${span}` : span };
  });
  if (!bins.every(({ isOneValue, far }) => isOneValue || far)) return { ofLengths, bins, edges };
  const names = bins.map(({ far }, index) => {
    const [start = "", end = ""] = edges.slice(index);
    return !far ? start : index === 0 ? `< ${end}` : `≥ ${start}`;
  });
  return { ofLengths, bins, edges: names };
}

/** Edges are exact, never rounded: they say which rows a bar holds. */
function edgeWords(edges: readonly Scalar[], column: ColumnProfile): string[] {
  const words = edges.map((edge) => exactWords(edge, column));
  const midnight = / 00:00:00$/;
  return words.every((word) => midnight.test(word)) ? words.map((word) => word.replace(midnight, "")) : words;
}
