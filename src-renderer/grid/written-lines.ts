import type { Row } from "../../src-shared/schema/rows.ts";
import type { TypedColumn } from "../../src-shared/schema/scalar.ts";

/** Put in front of malformed rows, so that each line as written stands beside the cells made of it. */
export const WRITTEN_COLUMNS: TypedColumn[] = [
  { name: "Line", type: "BIGINT", category: "number" },
  { name: "As written", type: "VARCHAR", category: "text" },
];

export function areAllMalformed(rows: readonly Row[]): boolean {
  return rows.length > 0 && rows.every((row) => row.written);
}

export function withWrittenCells(row: Row): Row {
  const marked = row.marked.map((position) => position + WRITTEN_COLUMNS.length);
  return {
    ...row,
    faults: row.faults?.map((fault) =>
      fault.position < 0 ? fault : { ...fault, position: fault.position + WRITTEN_COLUMNS.length },
    ),
    cells: [row.written?.line ?? null, row.written?.text ?? null, ...row.cells],
    marked: row.written ? [WRITTEN_COLUMNS.length - 1, ...marked] : marked,
  };
}
