import { AssayError } from "../../../src-shared/assay-error.ts";

import type { TimeSource } from "../../../src-shared/schema/time-selection.ts";
import { isZonedFormat } from "../../../src-shared/segments/time-formats.ts";
import { quoteName, quoteText } from "../db/sql.ts";
import { asTimestamp, isInstant } from "../db/types.ts";
import { holdsNoValue, type TableColumn } from "../rows/table.ts";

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

/** Text as a TIMESTAMP, in UTC if the format gives a zone; null where the format does not read it. */
export function parsedSql(text: string, format: string): string {
  // Writers leave out a fraction that is zero, and write Z for an offset that is.
  const forms = [format, format.replace(".%f", "")].flatMap((form) => [form, form.replace("%z", "Z")]);
  const parsed = `try_strptime(${text}, [${[...new Set(forms)].map(quoteText).join(", ")}])`;
  const time = /%z/i.test(format) ? `make_timestamp(epoch_us(${parsed}))` : `${parsed}::TIMESTAMP`;
  // DuckDB would read 24 as the year 24, and the words epoch and infinity as 1900.
  return `CASE WHEN regexp_matches(${text}, '${format.includes("%Y") ? "[0-9]{4}" : "[0-9]"}') THEN ${time} END`;
}

export function hasZone(type: string): boolean {
  return /TZ|ZONE/.test(type);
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
  const { format, zone } = source;
  if (isInstant(column.type)) {
    const zoned = hasZone(column.type);
    // A cast from a zoned time goes through a calendar, at many times the cost.
    const utc = column.type.endsWith("ZONE")
      ? `make_timestamp(epoch_us(${value}))`
      : asTimestamp(value, column.type);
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
  if (format === undefined && holdsNoValue(column)) {
    const never = inZone(`CASE WHEN false THEN ${value}::TIMESTAMP END`, false, undefined);
    return { ...never, missing: "true", unparsed: "false", written: "false" };
  }
  if (format === undefined) throw new AssayError("bad-setup", noFormatMessage(column.name));
  const time = parsedSql(column.type === "VARCHAR" ? value : `${value}::VARCHAR`, format);
  return {
    ...inZone(time, isZonedFormat(format), zone),
    missing: `${value} IS NULL`,
    written: `${value} IS NOT NULL`,
    unparsed: `(${value} IS NOT NULL AND (${time}) IS NULL)`,
  };
}

function inZone(time: string, isUtc: boolean, zone: string | undefined): Pick<TimeSql, "clock" | "micros"> {
  const asWritten = { clock: `(${time})`, micros: `epoch_us(${time})` };
  if (zone === undefined) return asWritten;
  return isUtc
    ? { ...asWritten, clock: `timezone(${quoteText(zone)}, make_timestamptz(epoch_us(${time})))` }
    : { ...asWritten, micros: `epoch_us(timezone(${quoteText(zone)}, ${time}))` };
}
