import { format } from "numfmt";
import type { ValueKind } from "../value-kinds.ts";
import type { NumberStyle, TimeStyle } from "./number-styles.ts";

export interface Cell {
  text: string;
  kind: ValueKind;
}

const DAY_MS = 86_400_000;
const DAY_MICROS = DAY_MS * 1000;
const LAST_DAY = 2_958_465;
/** Excel counts a 29 February 1900 that never was. */
const FALSE_LEAP_DAY = 60;
/** Under a clock's format, fewer days than this are hours that ran past midnight, and more are a hidden date. */
const FIRST_HIDDEN_DATE = 367;

/** A stored number as its format means it, but never rounded as the format would. Times are ISO 8601. */
export function numberCell(stored: string, style: NumberStyle, countsFrom1904: boolean): Cell {
  const value = Number(stored);
  if (!Number.isFinite(value)) return { text: stored, kind: "text" };
  // Long whole numbers keep their digits; 1.1000000000000001 is how Excel writes 1.1.
  const text = stored.length > 15 && /^-?\d+$/.test(stored) ? stored : String(value);
  const plain: Cell = { text, kind: "number" };
  if (style.means === "number") return plain;
  return (
    (style.means === "code" ? codeCell(value, style.mask) : timeCell(value, style, countsFrom1904)) ?? plain
  );
}

/** Null where the mask would round the number or hide it. */
function codeCell(value: number, mask: string): Cell | null {
  if (!Number.isSafeInteger(value) || value < 0) return null;
  const text = format(mask, value, { throws: false, nbsp: false }).trim();
  return text.replace(/\D/g, "").endsWith(String(value)) ? { text, kind: "text" } : null;
}

/** Null where Excel has no date to show. */
function timeCell(value: number, { means, decimals }: TimeStyle, countsFrom1904: boolean): Cell | null {
  const { days, micros } = splitDays(Math.abs(value), decimals);
  if (days > LAST_DAY) return null;
  const negative = value < 0 && days + micros > 0;
  if (means === "time" && days === 0 && !negative) return { text: clock(0, micros), kind: "time" };
  if (means === "duration" || (means === "time" && days < FIRST_HIDDEN_DATE)) {
    return { text: `${negative ? "-" : ""}${clock(days, micros)}`, kind: "duration" };
  }
  if (negative) return null;
  // Day 0 is no date unless days count from 1904, so what is left is a time.
  if (days === 0 && !countsFrom1904) return { text: clock(0, micros), kind: "time" };

  const time = means === "date" && micros === 0 ? "" : ` ${clock(0, micros)}`;
  if (days === FALSE_LEAP_DAY && !countsFrom1904) return { text: `1900-02-29${time}`, kind: "text" };
  const dayZero = countsFrom1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, days < FALSE_LEAP_DAY ? 31 : 30);
  const date = new Date(dayZero + days * DAY_MS);
  if (date.getUTCFullYear() > 9999) return null;
  return { text: date.toISOString().slice(0, 10) + time, kind: time === "" ? "date" : "date and time" };
}

/** Apart, since the microseconds of a late date are too many for a double to count. */
function splitDays(value: number, decimals: number): { days: number; micros: number } {
  const step = 10 ** (6 - decimals);
  const micros = Math.round(((value % 1) * DAY_MICROS) / step) * step;
  return { days: Math.floor(value) + Math.floor(micros / DAY_MICROS), micros: micros % DAY_MICROS };
}

/** Days count as hours, as in 36:00:00. */
function clock(days: number, micros: number): string {
  const seconds = Math.floor(micros / 1e6);
  const parts = [days * 24 + Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  const fraction = `.${String(micros % 1e6).padStart(6, "0")}`.replace(/\.0{6}$|000$/, "");
  return parts.map((part) => String(part).padStart(2, "0")).join(":") + fraction;
}

const ISO_CLOCK = /^([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d+)?$/;

/** Strict workbooks write times as ISO 8601. What is no real time stays text. */
export function isoCell(stored: string): Cell {
  if (ISO_CLOCK.test(stored)) return { text: stored, kind: "time" };
  const [, day = "", time] = /^(\d{4}-\d\d-\d\d)(?:T(.+?)Z?)?$/.exec(stored) ?? [];
  const midnight = new Date(day);
  if (Number.isNaN(midnight.getTime()) || !midnight.toISOString().startsWith(day))
    return { text: stored, kind: "text" };
  if (time === undefined) return { text: day, kind: "date" };
  const whole = time.length === "hh:mm".length ? `${time}:00` : time;
  return ISO_CLOCK.test(whole)
    ? { text: `${day} ${whole}`, kind: "date and time" }
    : { text: stored, kind: "text" };
}
