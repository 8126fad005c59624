const UNITS = { w: 604_800, d: 86_400, h: 3_600, min: 60, ms: 0.001, m: 60, s: 1 };
const PART = new RegExp(String.raw`(\d{1,9}(?:\.\d+)?) *(${Object.keys(UNITS).join("|")}) *`, "g");

export const DURATION_HINT = "Write a number and a unit (ms, s, m, h, d or w), such as 90s, 1h or 1h30m.";

/** The seconds in a duration such as `90s`, `1.5h` or `1h30m`; null when the text is not one. */
export function parseDuration(text: string): number | null {
  const parts = [...text.matchAll(PART)];
  if (parts.length === 0 || parts.map(([part]) => part).join("") !== text.trimStart()) return null;
  return parts.reduce((sum, [, amount, unit]) => sum + Number(amount) * UNITS[unit as keyof typeof UNITS], 0);
}

/** Durations are compared in whole microseconds, so that exactly an hour is never over an hour. */
export function toMicros(seconds: number): number {
  return Math.round(seconds * 1e6);
}
