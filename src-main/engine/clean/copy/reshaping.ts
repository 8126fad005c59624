import { AssayError } from "../../../../src-shared/assay-error.ts";
import type { SourceColumn } from "../../sql/stored-column.ts";
import type { CleanColumn } from "../cells.ts";
import type { Cleaning } from "../run-recipe.ts";

export function droppedColumns({ table, cells }: Cleaning): SourceColumn[] {
  return table.columns.filter((column) => !cells.columns.some(({ source }) => source === column));
}

/** Refuses a new name that the source's layout has no one cell for. */
export function renamedColumns({ cells }: Cleaning, headerLines: number | undefined): CleanColumn[] {
  const renamed = cells.columns.filter(({ name, source }) => name !== source.name);
  if (renamed.length === 0 || headerLines === 1) return renamed;
  throw new AssayError(
    "bad-request",
    `The source has ${headerLines ? "a header of several lines" : "no header"}, so a column cannot be renamed in its layout. Name another format for the copy, such as .parquet or .tsv.`,
  );
}
