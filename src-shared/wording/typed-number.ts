const PARTS = /^([-+]?)([\d.,' ]*\d)\.?(e[-+]?\d+)?$/i;
const GROUPED = String.raw`[1-9]\d{0,2}(?<mark>[,.' ])\d{3}(?:\k<mark>\d{3})*`;
const ONLY_GROUPED = new RegExp(`^${GROUPED}$`);
const WITH_FRACTION = new RegExp(String.raw`^(?<whole>\d*|${GROUPED})(?<point>[.,])(?<fraction>\d+)$`);

/** Where only a whole number makes sense, `50.000` is fifty thousand. Elsewhere it is fifty, as the app prints it. */
export type NumberKind = "whole" | "any";

function plainDigits(digits: string, kind: NumberKind): string | undefined {
  const isDecimal = kind === "any" && /^\d*\.\d+$/.test(digits);
  if (/^\d+$/.test(digits) || (ONLY_GROUPED.test(digits) && !isDecimal)) return digits.replace(/\D/g, "");
  const { whole = "", mark, point, fraction } = WITH_FRACTION.exec(digits)?.groups ?? {};
  if (kind === "whole" || fraction === undefined || mark === point) return undefined;
  return `${whole.replace(/\D/g, "") || "0"}.${fraction}`;
}

/** The one reader of what is typed into the app as a number. It gives text such as `-1234.5`, so that no digit is lost. */
export function readNumber(typed: string, kind: NumberKind = "any"): string | undefined {
  const tidy = typed.trim().replace(/\s/g, " ").replaceAll("’", "'").replace("−", "-");
  const [, sign, digits, exponent = ""] = PARTS.exec(tidy) ?? [];
  if (digits === undefined || (kind === "whole" && exponent !== "")) return undefined;
  const plain = plainDigits(digits, kind);
  return plain && `${sign === "-" ? sign : ""}${plain}${exponent}`;
}

/** "Read as 50000", for the fields of one line, unless each was typed just as it is read. */
export function readingOf(kind: NumberKind, ...typed: string[]): string | undefined {
  const read = typed.map((text) => readNumber(text, kind));
  const shown = read.flatMap((plain) => plain?.replace(/(\.\d*?)0+$/, "$1").replace(/\.$/, "") ?? []);
  // A lone point before three digits may have been meant as a thousands mark.
  const isDoubtful = (text: string, at: number): boolean =>
    read[at] !== undefined && (read[at] !== text.trim() || /^-?[1-9]\d{0,2}\.\d{3}$/.test(read[at]));
  return typed.some(isDoubtful) ? `Read as ${shown.join(" to ")}.` : undefined;
}
