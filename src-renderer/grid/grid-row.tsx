import type { ReactElement } from "react";
import type { Row } from "../../src-shared/schema/rows.ts";
import type { TypedColumn } from "../../src-shared/schema/scalar.ts";
import { formatCount } from "../../src-shared/wording/numbers.ts";
import { placeInWords } from "../../src-shared/wording/place.ts";
import { formatValue, visibleText } from "../../src-shared/wording/values.ts";
import { CellValue } from "../ui/cell-value.tsx";
import { SeverityMark } from "../ui/severity-mark.tsx";
import { faultAt, faultInWords } from "./fault-words.ts";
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
  /** What stands beside its number. */
  shortPlace: string | undefined;
  columns: readonly { position: number; column: TypedColumn }[];
  placeOf: (row: number, column: number) => CellPlace;
}

function tooltip(text: string): string {
  return visibleText(text.slice(0, LONGEST_TOOLTIP));
}

export function GridRow({
  index,
  row,
  top,
  isCurrent,
  shortPlace,
  columns,
  placeOf,
}: GridRowProps): ReactElement {
  const ofRow = faultAt(row, MARGIN);
  const aboutRow = [
    row?.written
      ? `Line ${formatCount(row.written.line)} is malformed: ${tooltip(row.written.text)}`
      : row?.place && visibleText(placeInWords(row.place)),
    ofRow && faultInWords(ofRow),
  ];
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
        data-place={shortPlace}
        data-fault={ofRow?.severity}
        title={aboutRow.filter(Boolean).join("\n") || undefined}
      >
        {row?.written && <SeverityMark severity="problem" />}
        {row && formatCount(row.number)}
      </div>
      {columns.map(({ position, column }) => {
        const value = row?.cells[position] ?? null;
        const text = formatValue(value, column);
        const isMarked = row?.marked.includes(position) ?? false;
        const fault = faultAt(row, position);
        const about = [text.length > LONG_VALUE && tooltip(text), fault && faultInWords(fault)];
        return (
          <div
            key={position}
            {...placeOf(index, position)}
            className="grid-cell"
            role="gridcell"
            aria-invalid={isMarked || undefined}
            data-category={column.category}
            data-fault={fault?.severity}
            title={about.filter(Boolean).join("\n") || undefined}
          >
            {row && <CellValue value={value} column={column} />}
          </div>
        );
      })}
    </div>
  );
}
