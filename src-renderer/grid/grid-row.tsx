import type { ReactElement } from "react";
import type { Row } from "../../src-shared/schema/rows.ts";
import type { TypedColumn } from "../../src-shared/schema/scalar.ts";
import { formatCount } from "../../src-shared/wording/numbers.ts";
import { formatValue, visibleText } from "../../src-shared/wording/values.ts";
import { CellValue } from "../ui/cell-value.tsx";
import { SeverityMark } from "../ui/severity-mark.tsx";
import { MARGIN } from "./grid-cursor.ts";
import type { CellPlace } from "./grid-header.tsx";

/** Shorter values fit their cell, and need no tooltip. */
const LONG_VALUE = 36;
const LONGEST_TOOLTIP = 1_000;

interface GridRowProps {
  index: number;
  /** Undefined while it is on its way. */
  row: Row | undefined;
  top: number;
  isCurrent: boolean;
  columns: readonly { position: number; column: TypedColumn }[];
  placeOf: (row: number, column: number) => CellPlace;
}

function tooltip(text: string): string {
  return visibleText(text.slice(0, LONGEST_TOOLTIP));
}

export function GridRow({ index, row, top, isCurrent, columns, placeOf }: GridRowProps): ReactElement {
  return (
    <div
      className="grid-row"
      role="row"
      aria-rowindex={index + 2}
      aria-busy={!row}
      data-current={isCurrent}
      style={{ top }}
    >
      <div
        {...placeOf(index, MARGIN)}
        className="grid-cell grid-number"
        role="rowheader"
        title={
          row?.written && `Line ${formatCount(row.written.line)} is malformed: ${tooltip(row.written.text)}`
        }
      >
        {row?.written && <SeverityMark severity="problem" />}
        {row && formatCount(row.number)}
      </div>
      {columns.map(({ position, column }) => {
        const value = row?.cells[position] ?? null;
        const text = formatValue(value, column);
        const isMarked = row?.marked.includes(position) ?? false;
        return (
          <div
            key={position}
            {...placeOf(index, position)}
            className="grid-cell"
            role="gridcell"
            aria-invalid={isMarked || undefined}
            data-category={column.category}
            title={text.length > LONG_VALUE ? tooltip(text) : undefined}
          >
            {row && <CellValue value={value} column={column} />}
          </div>
        );
      })}
    </div>
  );
}
