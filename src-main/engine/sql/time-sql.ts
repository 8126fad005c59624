import { AssayError } from "../../../src-shared/assay-error.ts";
import type { TimeSource } from "../../../src-shared/schema/time-selection.ts";
import { quoteName, quoteText } from "../db/quote.ts";
import { asTimestamp, hasZone, isInstant } from "../db/types.ts";
import { inFormat, timeInSql, type TimeNotation } from "../values/time-notations.ts";
import { asText, timeNotationsIn } from "./text-values.ts";
import { holdsNoValue, type TableColumn } from "./typed-rows.ts";

/** One column's times as SQL. Each TIMESTAMP is null where the row has no time. */
export interface TimeSql {
  /** What the zone's clock shows, which windows are cut on. */
  clock: string;
  /** Microseconds since 1970 in UTC, which durations are taken between. */
  micros: string;
  missing: string;
  unparsed: string;
  /** True where there is text for a format to read. */
  written: string;
}

/** A typed instant as a TIMESTAMP, in UTC if it has a zone. */
export function utcSql(value: string, type: string): string {
  // A cast from a zoned time goes through a calendar, at many times the cost.
  return type.endsWith("ZONE") ? `make_timestamp(epoch_us(${value}))` : asTimestamp(value, type);
}

export function noFormatMessage(column: string): string {
  return `"${column}" does not hold dates or times. If it is text that does, give its format under Text as time (textAsTime).`;
}

/** `value` holds the column's typed value. A column that was already read as times needs no format. */
export function timeSql(
  source: TimeSource,
  column: TableColumn,
  value: string = quoteName(column.name),
): TimeSql {
  const { zone } = source;
  if (isInstant(column.type)) {
    const zoned = hasZone(column.type);
    const utc = utcSql(value, column.type);
    const checked = zoned && column.type.endsWith("_NS") ? utc : value;
    const real = column.type.endsWith("_NS")
      ? `isfinite(${checked})`
      : `${checked} BETWEEN '0001-01-01' AND '9999-12-31 23:59:59.999999'`;
    const time = `CASE WHEN ${real} THEN ${utc} END`;
    return {
      ...inZone(time, zoned, zone),
      missing: `(${time}) IS NULL`,
      unparsed: "false",
      written: "false",
    };
  }
  const readings = textNotations(source, column).map((notation) =>
    inZone(utcSql(timeInSql(notation, asText(column, value)), notation.type), hasZone(notation.type), zone),
  );
  const first = (part: "clock" | "micros", type: string): string =>
    `coalesce(${[...readings.map((reading) => reading[part]), `NULL::${type}`].join(", ")})`;
  const clock = first("clock", "TIMESTAMP");
  return {
    clock,
    micros: first("micros", "BIGINT"),
    missing: `${value} IS NULL`,
    written: `${value} IS NOT NULL`,
    unparsed: `(${value} IS NOT NULL AND ${clock} IS NULL)`,
  };
}

/** How a column that is not typed as times is read as times: by its format, or else by its own notation. */
export function textNotations({ format }: TimeSource, column: TableColumn): TimeNotation[] {
  if (format !== undefined) return [inFormat(format)];
  if (column.notation) return timeNotationsIn(column);
  if (holdsNoValue(column)) return [];
  throw new AssayError("bad-setup", noFormatMessage(column.name));
}

function inZone(time: string, isUtc: boolean, zone: string | undefined): Pick<TimeSql, "clock" | "micros"> {
  const asWritten = { clock: `(${time})`, micros: `epoch_us(${time})` };
  if (zone === undefined) return asWritten;
  return isUtc
    ? { ...asWritten, clock: `timezone(${quoteText(zone)}, make_timestamptz(epoch_us(${time})))` }
    : { ...asWritten, micros: `epoch_us(timezone(${quoteText(zone)}, ${time}))` };
}
