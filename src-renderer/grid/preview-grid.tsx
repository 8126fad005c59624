import { useMemo, type ReactElement } from "react";
import type { Preview } from "../../src-shared/schema/read-plan.ts";
import { listed } from "../../src-shared/wording/numbers.ts";
import { visibleText } from "../../src-shared/wording/values.ts";
import { FieldProblem } from "../ui/field-problem.tsx";
import { fittingWidths } from "./column-widths.ts";
import { DataGrid } from "./data-grid.tsx";

type FirstRows = Pick<Preview, "columns" | "rows">;

/** Shown as they come, a damaged column's cells would pass for missing values. */
function readable({ columns, rows }: FirstRows): FirstRows {
  return {
    columns: columns.filter(({ damaged }) => !damaged),
    rows: rows.map((row) => ({ ...row, cells: row.cells.filter((_, at) => !columns[at]?.damaged) })),
  };
}

/** Rows that are already in hand. */
export function PreviewGrid({ columns: given, rows: first }: FirstRows): ReactElement {
  const { columns, rows } = useMemo(() => readable({ columns: given, rows: first }), [given, first]);
  const widths = useMemo(() => fittingWidths(columns, rows), [columns, rows]);
  const damaged = given.flatMap(({ name, damaged }) => (damaged ? visibleText(name) : []));
  return (
    <>
      {damaged.length > 0 && (
        <FieldProblem>{`Assay cannot read ${listed(damaged)}. A run says why, and checks the other columns.`}</FieldProblem>
      )}
      <DataGrid
        key={JSON.stringify(columns.map((column) => column.name))}
        label="First rows"
        columns={columns}
        widths={widths}
        total={rows.length}
        rowAt={(index) => rows[index]}
      />
    </>
  );
}
