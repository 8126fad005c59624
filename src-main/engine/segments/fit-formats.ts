import type { Preview } from "../../../src-shared/schema/read-plan.ts";
import type { FormatFit, TimeFormats } from "../../../src-shared/schema/time-setup.ts";
import { isZonedFormat, OFFERED_FORMATS } from "../../../src-shared/segments/time-formats.ts";
import type { Job } from "../db/job.ts";
import { quoteText } from "../db/quote.ts";
import { utcSql } from "../sql/time-sql.ts";
import { findColumn } from "../sql/typed-rows.ts";
import { formatFault } from "../table/clock-problems.ts";
import { inFormat, timeInSql } from "../values/time-notations.ts";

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
  const times = formats.map((format, index) => {
    const notation = inFormat(format);
    return `(${utcSql(timeInSql(notation, "text"), notation.type)})::VARCHAR AS t${index}`;
  });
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
