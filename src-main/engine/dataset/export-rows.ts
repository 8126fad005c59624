import type { RowsExported, RowsRequest } from "../../../src-shared/schema/rows.ts";
import type { Job } from "../db/job.ts";
import { hasWrittenCells } from "../rows/as-written.ts";
import { placeTable } from "../rows/export/place-table.ts";
import { writeRows } from "../rows/export/write-rows.ts";
import { exportedRows } from "../rows/selection-query.ts";
import type { RowsDestination, RowsOptions } from "./dataset-options.ts";
import type { DrillDown } from "./drill-down.ts";

export async function exportRows(
  job: Job,
  drillDown: DrillDown,
  request: RowsRequest,
  to: RowsDestination,
  options: RowsOptions = {},
): Promise<RowsExported> {
  const held = await drillDown.hold(job, request);
  try {
    const places = options.places ? await placeTable(job, held.rows, request, held.places) : undefined;
    const asWritten = !options.typed && hasWrittenCells(held.table.opened.source.description);
    job.startStage("Writing the rows", !held.table.inMemory);
    const rows = exportedRows(held.rows, { ...request, ranking: held.ranking }, { places, asWritten });
    return await writeRows(job, rows, to);
  } finally {
    await held.done();
  }
}
