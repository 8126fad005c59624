import type { RowsExported } from "../../../../src-shared/schema/rows.ts";
import type { TypedColumn } from "../../../../src-shared/schema/scalar.ts";
import type { Job } from "../../db/job.ts";
import { quoteText } from "../../db/quote.ts";

export interface ExportedColumn extends TypedColumn {
  /** The output of the query that has its cells as they were written, where that may differ from their values. */
  written?: string;
}

export interface ExportedRows {
  /** An ordered SELECT of these columns. */
  query: string;
  columns: ExportedColumn[];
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
