import { tokenize } from "numfmt";

/** What a number format says that its numbers are. */
export type NumberStyle = { means: "number" } | { means: "code"; mask: string } | TimeStyle;

export interface TimeStyle {
  means: "date" | "date and time" | "time" | "duration";
  /** Decimals of a second to keep. Beyond them a count of days holds only rounding error. */
  decimals: number;
}

export const PLAIN: NumberStyle = { means: "number" };
/** Excel's own times are exact to the millisecond. Other writers' formats show up to microseconds. */
const [FEWEST_DECIMALS, MOST_DECIMALS] = [3, 6];

/** Formats that Excel knows by number alone. From 27 to 36 and from 50 they are those of Asian editions. */
const BUILT_IN: [first: number, last: number, means: TimeStyle["means"]][] = [
  [14, 17, "date"],
  [18, 21, "time"],
  [22, 22, "date and time"],
  [27, 31, "date"],
  [32, 35, "time"],
  [36, 36, "date"],
  [45, 45, "time"],
  [46, 46, "duration"],
  [47, 47, "time"],
  [50, 58, "date"],
  [71, 74, "date"],
  [75, 76, "time"],
  [77, 77, "date and time"],
  [78, 78, "time"],
  [79, 79, "duration"],
  [80, 80, "time"],
  [81, 81, "date"],
];

/** A character for each token that bears on the meaning. Colours, padding and punctuation have none. */
const SIGNS: Record<string, string | undefined> = {
  ZERO: "0",
  HASH: "#",
  QMARK: "#",
  GENERAL: "#",
  POINT: ".",
  GROUP: ",",
  SCALE: ",",
  PERCENT: "%",
  EXP: "^",
  SLASH: "/",
  BREAK: ";",
  DURATION: "[",
  AMPM: "h",
};

export function numberStyle(id: number, pattern: string | undefined): NumberStyle {
  if (pattern === undefined) {
    const means = BUILT_IN.find(([first, last]) => id >= first && id <= last)?.[2];
    return means === undefined ? PLAIN : { means, decimals: FEWEST_DECIMALS };
  }
  // A section of words alone, as for an empty date, says nothing of the others.
  const sections = outlineOf(pattern).split(";");
  const outline = sections.find((section) => /[0#[a-z]/.test(section)) ?? "";
  // Digits padded with zeros, and no unit after them: a postal code, a telephone number or an id.
  if (/^W*[#W]*0[0#W]*[0#]$/.test(outline)) return { means: "code", mask: pattern };
  return timeStyle(outline) ?? PLAIN;
}

/** A format in brief. A part of a time is its first letter, a word is `W`, and a currency is `$`. */
function outlineOf(pattern: string): string {
  const signs = tokenize(pattern).map(({ type, raw }) => {
    if (type === "DATETIME") return raw.charAt(0).toLowerCase();
    if (type === "LOCALE") return raw.startsWith("[$-") ? "" : "$";
    if (!["STRING", "ESCAPED", "CHAR"].includes(type)) return SIGNS[type] ?? "";
    if (/\p{Sc}/u.test(raw)) return "$";
    return /[\p{L}%°]/u.test(raw) ? "W" : "";
  });
  return signs.join("");
}

function timeStyle(outline: string): TimeStyle | null {
  const [fraction = "", zeros = ""] = /(?<=[s[])[.,]?(0+)/.exec(outline) ?? [];
  const parts = outline.replace(fraction, "");
  // Among digits, a letter is a unit that its writer did not quote.
  if (/[0#]/.test(parts)) return null;
  const decimals = Math.min(Math.max(zeros.length, FEWEST_DECIMALS), MOST_DECIMALS);
  if (parts.includes("[")) return { means: "duration", decimals };
  // `m` is a minute beside hours or seconds, and else a month.
  if (/[hs]/.test(parts)) return { means: /[abdegy]/.test(parts) ? "date and time" : "time", decimals };
  return /[abdegmy]/.test(parts) ? { means: "date", decimals } : null;
}
