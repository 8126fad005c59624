import type { MeasuredColumn } from "../measure/measured-column.ts";
import type { ReadCase } from "./judge.ts";

/** From 1927 to 2064. */
const SERIALS = { from: 10_000, to: 60_000 };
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
  if (holdsSerialDates(column, source.read.format)) return "dates";
  const coded =
    digits &&
    (digits.leadingZero >= LEADING_ZEROS * digits.rows ||
      (digits.width !== null && (digits.width >= CODE_WIDTH || digits.leadingZero > 0)));
  if (coded && most(digits.rows)) return "codes";
  const staysText = column.reading?.staysText?.as;
  if (staysText === "number" || most(parses.decimal)) return "numbers";
  return staysText === "time" || most(parses.date + parses.dateTime) ? "dates" : null;
}

/** Dates, some of which a spreadsheet shows as its count of days since 1900. */
function holdsSerialDates({ profile, facts }: MeasuredColumn, format: string): boolean {
  const dates = (profile.parses?.date ?? 0) + (profile.parses?.dateTime ?? 0);
  const { category, grid } = profile.distribution?.asRead ?? {};
  const areSerial =
    category === "number" &&
    grid?.points.every((point) => Number(point) >= SERIALS.from && Number(point) <= SERIALS.to);
  return areSerial === true && (format === "xlsx" ? dates > 0 : dates * 10 >= facts.present);
}
