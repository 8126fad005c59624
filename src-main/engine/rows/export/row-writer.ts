import type { RowsExported } from "../../../../src-shared/schema/rows.ts";
import type { TypedColumn } from "../../../../src-shared/schema/scalar.ts";
import type { Job } from "../../db/job.ts";
import { quoteText } from "../../db/quote.ts";

export interface ExportedRows {
  /** An ordered SELECT of exactly these columns. */
  query: string;
  columns: TypedColumn[];
}

/** Writes rows to a new file in one format. */
export type RowWriter = (job: Job, rows: ExportedRows, path: string) => Promise<RowsExported>;

/** Has DuckDB write `cells` of each row of `query`, in order, and gives the number of rows. */
export function copyRows(
  job: Job,
  cells: string[],
  query: string,
  path: string,
  options: string,
): Promise<number> {
  return job.runWatched(`
    COPY (SELECT ${cells.join(", ")} FROM (${query}))
    TO ${quoteText(path)} (${options}, USE_TMP_FILE false)`);
}
