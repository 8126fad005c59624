import { rowFormatOf } from "../../../src-shared/export/row-format.ts";
import type { BlamedCell, CellsExported, CellsRequest } from "../../../src-shared/schema/cells.ts";
import type { Job } from "../db/job.ts";
import { cellRows, listCells } from "../rows/cells/list-cells.ts";
import { writeRows, writeTo, type Destination } from "../rows/export/write-rows.ts";
import type { FixList } from "../rows/cells/fix-list.ts";
import { guardedText } from "../../../src-shared/wording/exported.ts";
import { ROW_NUMBER } from "../sql/stored-column.ts";
import { assertCurrent } from "../table/table.ts";
import { findBlamed } from "./blame.ts";
import type { DrillDown } from "./drill-down.ts";

/** Takes the cells in order, a batch at a time. */
export type CellsReader = (cells: BlamedCell[]) => void | Promise<void>;

/** Writes every blamed cell: as the fix list where a workbook is asked for, and else as rows. */
export async function exportCells(
  job: Job,
  drillDown: DrillDown,
  request: CellsRequest,
  to: Destination | { onCells: CellsReader },
): Promise<CellsExported> {
  const isFixList = !("onCells" in to) && ("path" in to ? rowFormatOf(to.path) : to.format) === "xlsx";
  const held = await drillDown.holdBlamed(job, request, request.allowRead);
  try {
    const { rows, table } = held;
    const blamed = await findBlamed(job, held, request, isFixList);
    const listed = await listCells(job, rows, blamed, held.places);
    const faultyRows = await job.count(`(SELECT DISTINCT ${ROW_NUMBER} FROM ${blamed.table})`);
    await assertCurrent(table);
    job.startStage("Writing the cells", isFixList && !table.inMemory);
    const notes = blamed.unplaced.map(
      ({ finding }) =>
        `The check ${finding} failed, but its query gives a result of its own, and so names no cell.`,
    );
    if ("onCells" in to) await readCells(job, listed, to.onCells);
    else if (isFixList) {
      const { writeFixList } = await import("../rows/cells/fix-list.ts");
      const list: FixList = {
        request,
        sourceName: table.opened.source.description.name,
        rows,
        blamed,
        listed,
        faultyRows,
      };
      notes.push(
        ...(await writeTo(job, to, (path) =>
          writeFixList(job, list, path).finally(() => assertCurrent(table)),
        )),
      );
    } else {
      const { guardedCells } = await writeRows(job, cellRows(listed), to);
      if (guardedCells > 0) notes.push(guardedText(guardedCells));
    }
    return { cells: blamed.count, rows: faultyRows, notes };
  } finally {
    await held.done();
  }
}

function readCells(job: Job, listed: string, onCells: CellsReader): Promise<void> {
  const { query, columns } = cellRows(listed);
  return job.stream(query, (batch) =>
    onCells(
      (batch[0] ?? []).map(
        (_, row) =>
          Object.fromEntries(
            columns.map(({ name }, at) => [name, batch[at]?.[row]]),
          ) as unknown as BlamedCell,
      ),
    ),
  );
}
