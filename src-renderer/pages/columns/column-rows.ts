import type { Bin, ColumnProfile } from "../../../src-shared/schema/column-profile.ts";
import type { Scalar } from "../../../src-shared/schema/scalar.ts";
import type { ValueTest } from "../../../src-shared/schema/selection.ts";
import { formatCount } from "../../../src-shared/wording/numbers.ts";
import { formatValue, visibleText } from "../../../src-shared/wording/values.ts";
import type { CountedRows } from "../../grid/counted-rows.ts";

const LONGEST_QUOTE = 80;

export function missingRows({ name }: ColumnProfile): CountedRows {
  return { label: `${name}: missing`, selection: { type: "missing", columns: [name] } };
}

export function valueRows(column: ColumnProfile, value: Scalar): CountedRows {
  const text = formatValue(value, column);
  const shown = text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
  return {
    label: `${column.name} is ${column.category === "text" ? `“${shown}”` : shown}`,
    selection: { type: "values", column: column.name, values: [value] },
  };
}

export function testRows({ name }: ColumnProfile, test: ValueTest, words: string): CountedRows {
  return { label: `${name}: ${words}`, selection: { type: "test", column: name, test } };
}

export function lengthRows({ name }: ColumnProfile, length: number): CountedRows {
  return {
    label: `${name}: length ${formatCount(length)}`,
    selection: { type: "range", column: name, of: "length", from: length, to: length, includesTo: true },
  };
}

/** A figure with every digit, its thousands grouped. */
export function exactWords(value: Scalar, column: ColumnProfile): string {
  const text = formatValue(value, column);
  if (typeof value !== "number" && column.category !== "number") return visibleText(text);
  return text.replace(/(?<=^-?)\d{4,}/, (whole) => formatCount(BigInt(whole)));
}

export interface Distribution {
  ofLengths: boolean;
  bins: Bin[];
  /** The start of each bin, then the end of the last, unless each bin is one value. */
  edges: string[];
  bars: { count: number; words: string; rows: CountedRows }[];
}

/** A column's histogram, or that of its lengths, with the rows behind each bar. */
export function distributionOf(column: ColumnProfile): Distribution | null {
  const ofLengths = column.histogram === null;
  const bins = column.histogram ?? column.length?.histogram ?? [];
  const last = bins.at(-1);
  if (!last) return null;

  const isWhole = ofLengths || column.type.includes("INT");
  const edges = edgeWords([...bins.map((bin) => bin.from), last.to], column);
  const bars = bins.map((bin, index) => {
    const { from, to, count } = bin;
    const includesTo = bin === last;
    const [start = "", end = ""] = edges.slice(index);
    const holdsTo = includesTo && to === (column.length ?? column).max;
    const isOneWide = isWhole && typeof from === "number" && to === from + 1;
    const isOneValue = from === to || (isOneWide && !holdsTo);
    const span = isOneValue ? start : `${start} to ${includesTo ? "" : "under "}${end}`;
    const words = ofLengths ? `length ${span}` : span;
    const range = { type: "range", column: column.name, from, to, includesTo } as const;
    const selection = ofLengths ? ({ ...range, of: "length" } as const) : range;
    return { count, words, isOneValue, rows: { label: `${column.name}: ${words}`, selection } };
  });
  const isByValue = bars.every((bar) => bar.isOneValue);
  return { ofLengths, bins, edges: isByValue ? edges.slice(0, -1) : edges, bars };
}

/** Edges are exact, never rounded: they say which rows a bar holds. */
function edgeWords(edges: readonly Scalar[], column: ColumnProfile): string[] {
  const words = edges.map((edge) => exactWords(edge, column));
  const midnight = / 00:00:00$/;
  return words.every((word) => midnight.test(word)) ? words.map((word) => word.replace(midnight, "")) : words;
}
