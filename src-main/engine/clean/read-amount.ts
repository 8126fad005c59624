import { hasShape } from "../values/notation.ts";
import { LEADING_ZERO, numberShape, type DecimalMark } from "../values/number-notations.ts";
import { quantityOf } from "../values/units.ts";

const UNIT = String.raw`[\p{L}\p{Sc}%°][\p{L}\p{Sc}%°/²³]*\.?`;
const AMOUNT = new RegExp(
  String.raw`^(?<sign>[-+−]?)(?:(?<before>${UNIT}?)\s?)?(?<digits>[-+−]?[.,]?\d(?:[\d.,'’\s]*\d)?(?:[eE][-+]?\d+)?)(?<minus>-?)(?:\s?(?<after>${UNIT}))?$`,
  "u",
);

/** One name for all the spellings of a unit. One that is not known is its own name. */
export function unitName(spelling: string): string {
  return quantityOf(`1 ${spelling}`)?.unit ?? spelling.toLowerCase().replace(/\.$/, "");
}

/** A number with its groups, its unit and an accountant's minus taken apart. It keeps every digit. */
export function readAmount(
  text: string,
  decimal: DecimalMark,
): { number: string; unit: string | null } | null {
  const narrow = text.trim().replace(/[！-～]/g, (wide) => wide.normalize("NFKC"));
  const inBrackets = /^\((.*)\)$/.exec(narrow)?.[1];
  const { sign = "", before, digits, minus = "", after } = AMOUNT.exec(inBrackets ?? narrow)?.groups ?? {};
  if (digits === undefined || !hasShape(digits, numberShape(decimal)) || hasShape(digits, LEADING_ZERO))
    return null;
  const signs = `${inBrackets === undefined ? "" : "-"}${sign}${/^[-+−]/.exec(digits)?.[0] ?? ""}${minus}`;
  if (signs.length > 1 || (before && after)) return null;
  const plain = digits
    .replace(/^[-+−]/, "")
    .replace(decimal === "." ? /[,'’\s]/g : /[.'’\s]/g, "")
    .replace(",", ".")
    .replace(/^\./, "0.");
  const unit = before ?? after;
  return { number: signs === "" || signs === "+" ? plain : `-${plain}`, unit: unit ? unitName(unit) : null };
}
