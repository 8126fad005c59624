import { AssayError } from "../../../../src-shared/assay-error.ts";
import { rowFormatOf } from "../../../../src-shared/export/row-format.ts";
import { formatCount } from "../../../../src-shared/wording/numbers.ts";
import type { Job } from "../../db/job.ts";
import { quoteName } from "../../db/quote.ts";
import type { ExportedRows } from "../../rows/export/row-writer.ts";
import { LONGEST_TEXT, SHEET_ROWS } from "../../rows/export/workbook.ts";
import { writeRows } from "../../rows/export/write-rows.ts";

/** An export of rows may leave out what a sheet cannot hold. A copy, its log and its rejects may not. */
export async function writeWhole(job: Job, what: string, rows: ExportedRows, path: string): Promise<void> {
  const refuse = (reason: string): never => {
    throw new AssayError(
      "over-limit",
      `The ${what} would not fit in a workbook: ${reason}. Name another format, such as .csv.`,
    );
  };
  if (rowFormatOf(path) === "xlsx") {
    // Excel counts a character beyond the first 65,536 as two.
    const lengths = rows.columns.map(({ name }) => {
      const text = `${quoteName(name)}::VARCHAR`;
      return `CASE WHEN strlen(${text}) > ${LONGEST_TEXT} THEN length(regexp_replace(${text}, '[^\\x00-\\x{FFFF}]', '..', 'g')) END`;
    });
    const { count, longest } = await job.one<{ count: number; longest: number | null }>(
      `SELECT count(*) AS count, max(greatest(${lengths.join(", ")})) AS longest FROM (${rows.query})`,
    );
    if (count > SHEET_ROWS)
      refuse(`it has ${formatCount(count)} rows, and a sheet holds ${formatCount(SHEET_ROWS)}`);
    if (longest !== null && longest > LONGEST_TEXT)
      refuse(`a cell has ${formatCount(longest)} characters, and Excel holds ${formatCount(LONGEST_TEXT)}`);
  }
  await writeRows(job, rows, { path, replace: true });
}
