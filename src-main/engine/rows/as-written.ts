import type { SourceDescription } from "../../../src-shared/schema/source.ts";
import { isFloat } from "../db/types.ts";
import type { TableColumn } from "../sql/typed-rows.ts";

/** Whether the source has cells that were given their types by Assay, and not by its own schema. */
export function hasWrittenCells({ read }: SourceDescription): boolean {
  return ["delimited", "json", "xlsx"].includes(read.format);
}

/** A stored cell as its source has it. A whole number that is stored among fractions gains no `.0`. */
export function writtenSql({ stored }: TableColumn, cell: string): string {
  return isFloat(stored.type) ? `regexp_replace(${cell}::VARCHAR, '\\.0$', '')` : `${cell}::VARCHAR`;
}

/** The name, in SQL, under which a query of rows gives a column's cells as written. */
export function writtenName(position: number): string {
  return `"#written${position}"`;
}
