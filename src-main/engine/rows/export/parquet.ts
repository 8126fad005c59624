import type { RowsExported } from "../../../../src-shared/schema/rows.ts";
import type { Job } from "../../db/job.ts";
import { exactCells } from "./exact-cells.ts";
import { copyRows, type ExportedRows } from "./row-writer.ts";

export async function writeParquet(job: Job, rows: ExportedRows, path: string): Promise<RowsExported> {
  const cells = await exactCells(job, rows);
  return {
    rows: await copyRows(job, cells, rows.query, path, "FORMAT parquet, COMPRESSION zstd"),
    guardedCells: 0,
  };
}
