import { getFormatDateInfo, isValidFormat } from "numfmt";
import type { ValueKind } from "../value-kinds.ts";

export interface Cell {
  text: string;
  kind: ValueKind;
}

/** What a number format makes of a number: a time, or (as a count of digits) a code with leading zeros. */
export type NumberStyle = "number" | "date" | "date and time" | "time" | number;

const DAY_MS = 86_400_000;
const LAST_DAY = 2_958_465;
/** Formats that Excel knows by number alone. 27 to 36 and 50 to 58 are those of East Asian editions. */
const BUILT_IN: [first: number, last: number, style: NumberStyle][] = [
  [14, 17, "date"],
  [18, 21, "time"],
  [22, 22, "date and time"],
  [27, 31, "date"],
  [32, 35, "time"],
  [36, 36, "date"],
  [45, 47, "time"],
  [50, 58, "date"],
];

export function numberStyle(id: number, pattern: string | undefined): NumberStyle {
  if (pattern === undefined)
    return BUILT_IN.find(([first, last]) => id >= first && id <= last)?.[2] ?? "number";
  if (/^00+$/.test(pattern)) return pattern.length;
  if (!isValidFormat(pattern)) return "number";
  const shows = getFormatDateInfo(pattern);
  const showsTime = shows.hours || shows.minutes || shows.seconds;
  if (shows.year || shows.month || shows.day) return showsTime ? "date and time" : "date";
  return showsTime ? "time" : "number";
}

/** A stored number as the user sees it, but never rounded as its format would. Times are ISO 8601. */
export function numberCell(stored: string, style: NumberStyle, countsFrom1904: boolean): Cell {
  const value = Number(stored);
  if (!Number.isFinite(value)) return { text: stored, kind: "text" };
  // Long whole numbers keep their digits; 1.1000000000000001 is how Excel writes 1.1.
  const text = stored.length > 15 && /^-?\d+$/.test(stored) ? stored : String(value);
  if (typeof style === "number" && text.length < style && /^\d+$/.test(text)) {
    return { text: text.padStart(style, "0"), kind: "text" };
  }
  if (typeof style === "number" || style === "number" || value < 0 || value >= LAST_DAY + 1)
    return { text, kind: "number" };

  const milliseconds = Math.round(value * DAY_MS);
  if (style === "time") return timeCell(milliseconds);
  // Excel counts a 29 February 1900 that never was.
  const dayZero = countsFrom1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, value < 61 ? 31 : 30);
  const iso = new Date(dayZero + milliseconds).toISOString();
  if (style === "date" && milliseconds % DAY_MS === 0) return { text: iso.slice(0, 10), kind: "date" };
  return { text: `${iso.slice(0, 10)} ${clock(iso)}`, kind: "date and time" };
}

/** A day or more is a duration, such as 36:00:00. */
function timeCell(milliseconds: number): Cell {
  const text = clock(new Date(milliseconds).toISOString());
  if (milliseconds < DAY_MS) return { text, kind: "time" };
  return { text: `${Math.floor(milliseconds / 3_600_000)}${text.slice(2)}`, kind: "text" };
}

function clock(iso: string): string {
  return iso.slice(11, iso.endsWith(".000Z") ? 19 : 23);
}

/** Strict workbooks write times as ISO 8601. */
export function isoCell(stored: string): Cell {
  if (/^\d{4}-\d\d-\d\d$/.test(stored)) return { text: stored, kind: "date" };
  if (/^\d{4}-\d\d-\d\dT[\d:.]+Z?$/.test(stored)) {
    return { text: stored.replace("T", " ").replace("Z", ""), kind: "date and time" };
  }
  return { text: stored, kind: /^\d\d:\d\d:[\d.]+$/.test(stored) ? "time" : "text" };
}
