/** Each unit by its spellings, in lower case and the singular. */
const UNITS = [
  ["%", "percent", "pct"],
  ["$", "usd", "us$", "dollar"],
  ["€", "eur", "euro"],
  ["£", "gbp"],
  ["oz", "ounce"],
  ["lb", "pound"],
  ["kg", "kilo", "kilogram"],
  ["g", "gr", "gram"],
  ["mg", "milligram"],
  ["l", "ltr", "liter", "litre"],
  ["ml", "milliliter", "millilitre"],
  ["mm", "millimeter", "millimetre"],
  ["cm", "centimeter", "centimetre"],
  ["m", "meter", "metre"],
  ["km", "kilometer", "kilometre"],
  ["mi", "mile"],
  ["in", "inch", "inche"],
  ["ft", "foot", "feet"],
  ["sec", "second"],
  ["min", "minute"],
  ["h", "hr", "hour"],
  ["°c"],
  ["°f"],
];

const UNIT_OF = new Map(
  UNITS.flatMap((spellings) => spellings.map((spelling) => [spelling, spellings[0] ?? ""])),
);
const QUANTITY =
  /^(?<before>[$€£]|[A-Z]{3} ?)?(?<number>-?\d+(?:[.,]\d+)*)(?<after> ?(?<word>[%$€£]|°?\p{L}+)(?:[. ].*)?)?$/u;

export interface Quantity {
  number: string;
  /** One name for all the spellings of a unit. */
  unit: string;
  /** The text with # for its number. */
  form: string;
}

/** A number with a known unit, such as `12.0 oz.` or `$5`. */
export function quantityOf(text: string): Quantity | null {
  const { before = "", number = "", after = "", word } = QUANTITY.exec(text)?.groups ?? {};
  const spelling = (word ?? before).trim().toLowerCase();
  const unit = UNIT_OF.get(spelling) ?? UNIT_OF.get(spelling.replace(/(?<=..)s$/, ""));
  // A lone letter is a unit only after a space: 12g may be a seat or a flat.
  if (unit === undefined || /^\p{L}$/u.test(after) || /\d/.test(after)) return null;
  return { number, unit, form: `${before}#${after}` };
}
