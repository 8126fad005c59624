import type { MeasuredColumn } from "../measure/measured-column.ts";
import type { ReadCase } from "./judge.ts";

const CODE_WIDTH = 5;
const LEADING_ZEROS = 0.01;

/** What most of a text column's values really are. */
export function writtenAs(
  column: MeasuredColumn,
  { source }: ReadCase,
): "codes" | "numbers" | "dates" | null {
  const { parses } = column.profile;
  const { digits, present } = column.facts;
  if (parses === null || present === 0) return null;
  // Where every cell is written as text, a majority is already a sign of what was meant.
  const typedByHand = source.read.format === "delimited" || source.read.format === "xlsx";
  const most = (rows: number): boolean => (typedByHand ? rows * 2 > present : rows >= 0.95 * present);
  const coded =
    digits &&
    (digits.leadingZero >= LEADING_ZEROS * digits.rows ||
      (digits.width !== null && (digits.width >= CODE_WIDTH || digits.leadingZero > 0)));
  if (coded && most(digits.rows)) return "codes";
  const staysText = column.reading?.staysText?.as;
  if (staysText === "number" || most(parses.decimal)) return "numbers";
  return staysText === "time" || most(parses.date + parses.dateTime) ? "dates" : null;
}
