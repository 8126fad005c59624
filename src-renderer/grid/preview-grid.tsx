import { useMemo, type ReactElement } from "react";
import type { Row } from "../../src-shared/schema/rows.ts";
import type { TypedColumn } from "../../src-shared/schema/scalar.ts";
import { fittingWidths } from "./column-widths.ts";
import { DataGrid } from "./data-grid.tsx";

/** Rows that are already in hand. */
export function PreviewGrid({ columns, rows }: { columns: TypedColumn[]; rows: Row[] }): ReactElement {
  const widths = useMemo(() => fittingWidths(columns, rows), [columns, rows]);
  return (
    <DataGrid
      key={JSON.stringify(columns.map((column) => column.name))}
      label="First rows"
      columns={columns}
      widths={widths}
      total={rows.length}
      rowAt={(index) => rows[index]}
    />
  );
}
