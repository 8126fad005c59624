import { defineStep, UNCONVERTED, type Converted } from "../define-step.ts";
import { COLUMNS } from "../fields.ts";
import { subject } from "../subject.ts";

const MARKS = { ".": "Point", ",": "Comma" };
/** A product is given to as many digits as a double is sure of. */
const DIGITS = { maximumSignificantDigits: 15, useGrouping: false };
const POINT_NUMBER = /^-?\d+\.\d+(?:e[-+]?\d+)?$/i;

export const number = defineStep({
  title: "Read amounts",
  fields: [
    COLUMNS,
    { kind: "choice", key: "decimal", label: "Decimal mark", options: MARKS },
    { kind: "choice", key: "to", label: "Decimal mark to write", options: MARKS, optional: true },
    { kind: "text", key: "unit", label: "Unit to take off", optional: true, hint: "$, kg or %" },
    { kind: "factors", key: "factors", label: "Other units, and what to multiply by", optional: true },
  ],
  describe: ({ columns }) => `Write ${subject(columns)} as plain numbers`,
  effect({ columns, decimal, to = decimal, unit, factors = [] }, tools) {
    const times = new Map<string | null, number>([[null, 1]]);
    if (unit !== undefined) times.set(tools.unitName(unit), 1);
    for (const factor of factors) times.set(tools.unitName(factor.unit), factor.times);
    const fraction = to === decimal ? `([${decimal}][0-9]+)?` : "";
    function convert(value: string): Converted {
      const amount = tools.amount(value, decimal);
      const factor = amount && times.get(amount.unit);
      if (!factor) return UNCONVERTED;
      const plain =
        factor === 1 ? amount.number : (Number(amount.number) * factor).toLocaleString("en-US", DIGITS);
      return plain.replace(".", to);
    }
    // Among stored numbers, 1.125 may be one of them, and must not become 1125.
    const besideNumbers = (value: string): Converted =>
      !POINT_NUMBER.test(value) ? convert(value) : tools.amount(value, decimal) ? UNCONVERTED : value;
    return {
      edits: [...new Set(columns)].map((column) => ({
        column,
        only: `NOT regexp_full_match(value, '-?(0|[1-9][0-9]*)${fraction}')`,
        convert: decimal === "," && tools.storesNumbers(column) ? besideNumbers : convert,
      })),
    };
  },
});
