import { AssayError } from "../../../src-shared/assay-error.ts";
import type { Preview } from "../../../src-shared/schema/read-plan.ts";
import type { FormatFit, TimeFormats } from "../../../src-shared/schema/time-setup.ts";
import { isZonedFormat, OFFERED_FORMATS } from "../../../src-shared/segments/time-formats.ts";
import type { Job } from "../db/job.ts";
import { quoteText } from "../db/sql.ts";
import { findColumn } from "../rows/table.ts";
import { parsedSql } from "./time-sql.ts";

/** How many of a column's previewed values each offered format reads, and a custom one. It reads nothing. */
export async function fitFormats(
  job: Job,
  preview: Preview,
  column: string,
  custom?: string,
): Promise<TimeFormats> {
  const position = preview.columns.indexOf(findColumn(preview.columns, column));
  const texts = preview.rows.flatMap(({ cells }) => cells[position] ?? []).map(String);
  const offered = await fit(job, texts, OFFERED_FORMATS);
  let own: FormatFit | undefined;
  if (custom !== undefined) {
    const problem = await formatFault(job, custom);
    const [fitted] = await fit(job, problem === null ? texts : [], [custom]);
    own = fitted && { ...fitted, problem };
  }
  return {
    values: texts.length,
    offered: offered.toSorted((a, b) => b.reads - a.reads),
    custom: own ?? null,
  };
}

async function fit(job: Job, texts: string[], formats: readonly string[]): Promise<FormatFit[]> {
  const times = formats.map((format, index) => `(${parsedSql("text", format)})::VARCHAR AS t${index}`);
  const rows =
    texts.length === 0
      ? []
      : await job.all<Record<string, string | null>>(
          `SELECT text, ${times.join(", ")} FROM unnest([${texts.map(quoteText).join(", ")}]) AS previewed(text)`,
        );
  return formats.map((format, index) => {
    const zoned = isZonedFormat(format);
    const read = rows.flatMap((row) => {
      const time = row[`t${index}`]?.replace(" ", "T");
      return time ? [{ text: row.text ?? "", time: zoned ? `${time}Z` : time }] : [];
    });
    return { format, reads: read.length, zoned, example: read[0] ?? null, problem: null };
  });
}

/** Why this is no format for a date or time; null when it is one. */
export async function formatFault(job: Job, format: string): Promise<string | null> {
  const fault = `"${format}" is not a time format. Write one with a year, such as %d/%m/%Y %H:%M.`;
  if (!/%-?[YyGcx]/.test(format)) return fault;
  try {
    await job.all(`SELECT ${parsedSql("'2000'", format)}`);
    return null;
  } catch (error) {
    if (error instanceof AssayError) throw error;
    return fault;
  }
}
