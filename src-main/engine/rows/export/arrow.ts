import { open } from "node:fs/promises";
import type { RowsExported } from "../../../../src-shared/schema/rows.ts";
import type { Job } from "../../db/job.ts";
import { exactCells } from "./exact-cells.ts";
import type { ExportedRows } from "./row-writer.ts";

export async function writeArrow(job: Job, rows: ExportedRows, path: string): Promise<RowsExported> {
  const { streamArrowFile } = await import("../../db/arrow-file.ts");
  const cells = await exactCells(job, rows);
  const file = await open(path, "w");
  try {
    const query = `SELECT ${cells.join(", ")} FROM (${rows.query})`;
    return { rows: await streamArrowFile(job, query, (bytes) => file.appendFile(bytes)), guardedCells: 0 };
  } finally {
    await file.close();
  }
}
