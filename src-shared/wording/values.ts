import type { Scalar, TypedColumn } from "../schema/scalar.ts";
import { formatCount, formatNumber } from "./numbers.ts";

type ColumnType = Pick<TypedColumn, "type" | "category">;

/** Outer white space, then anything that draws nothing, moves the cursor or turns the text around. */
const UNSEEN =
  /^\p{White_Space}+|(?<!\p{White_Space})\p{White_Space}+$|[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}\u00a0\u00ad\u200b\u2060\ufeff]/gu;

const SIGNS: Record<string, string> = { " ": "␣", "\t": "⇥", "\n": "↵", "\u007f": "␡" };
const CONTROL_PICTURES = 0x2400;

function sign(character: string): string {
  const code = character.charCodeAt(0);
  const named = SIGNS[character];
  if (named !== undefined) return named;
  if (code < 0x20) return String.fromCharCode(CONTROL_PICTURES + code);
  return `⟨U+${code.toString(16).toUpperCase().padStart(4, "0")}⟩`;
}

export interface TextPart {
  text: string;
  /** Where the part starts in the text as written. */
  start: number;
  /** Whether `text` is a sign that stands for one unseen character. */
  isSign: boolean;
}

/** Text cut into what shows as it is and the signs for what would not show, so that a page can tint the signs. */
export function visibleParts(text: string): TextPart[] {
  const parts: TextPart[] = [];
  let start = 0;
  for (const match of text.matchAll(UNSEEN)) {
    if (match.index > start) parts.push({ text: text.slice(start, match.index), start, isSign: false });
    start = match.index;
    for (const character of match[0]) parts.push({ text: sign(character), start: start++, isSign: true });
  }
  if (start < text.length) parts.push({ text: text.slice(start), start, isSign: false });
  return parts;
}

/** Text that is safe to print, with control, escape and bidi characters and outer spaces shown as signs. */
export function visibleText(text: string): string {
  return visibleParts(text)
    .map((part) => part.text)
    .join("");
}

/** A cell, exactly. Text comes back as written, so pass it through `visibleText` before showing it. */
export function formatValue(value: Scalar, column: ColumnType): string {
  if (value === null) return "missing";
  if (column.category !== "time") return String(value);
  // Times are in UTC, so the Z says nothing.
  return String(value)
    .replace(/(?<=\d)T(?=\d)/, " ")
    .replace(/(?:\.0+)?Z?$/, "");
}

/** A statistic, rounded for reading. A whole number too large for a float stays exact; one not measured is a dash. */
export function formatStatistic(value: Scalar, column: ColumnType): string {
  if (value === null) return "–";
  if (typeof value === "number") return formatNumber(value);
  const text = formatValue(value, column);
  if (column.category === "time") return text.replace(/(?<=:\d\d)\.\d+/, "");
  if (column.category !== "number" || !Number.isFinite(Number(text))) return text;
  // Past the range of a float's whole numbers, rounding through a float would change the digits shown.
  const whole = /^-?\d+(?=(?:\.\d+)?$)/.exec(text)?.[0];
  if (whole === undefined || Math.abs(Number(whole)) < 1e15) return formatNumber(Number(text));
  return formatCount(BigInt(whole)) + text.slice(whole.length).replace(/\.?0*$/, "");
}
