import {
  useEffect,
  useEffectEvent,
  useId,
  useImperativeHandle,
  useRef,
  useState,
  type CSSProperties,
  type KeyboardEvent,
  type ReactElement,
  type Ref,
} from "react";
import type { Row, RowsRequest } from "../../src-shared/schema/rows.ts";
import type { TypedColumn } from "../../src-shared/schema/scalar.ts";
import { useCommands } from "../state/use-commands.ts";
import { useFirstFocus } from "../ui/use-first-focus.ts";
import { rowNumberWidth } from "./column-widths.ts";
import { faultAt } from "./fault-words.ts";
import { copiedText, MARGIN, movedCursor, type Cursor } from "./grid-cursor.ts";
import { GridHeader, type CellPlace } from "./grid-header.tsx";
import { GridRow } from "./grid-row.tsx";
import { marginPlaces } from "./margin-places.ts";
import { HEADER_HEIGHT, ROW_HEIGHT } from "./row-scale.ts";
import { useCopy } from "./use-copy.ts";
import { useGridColumns } from "./use-grid-columns.ts";
import { useRowScroll } from "./use-row-scroll.ts";
import "./data-grid.css";

type Sort = RowsRequest["sort"];

export interface GridHandle {
  cursor: Cursor;
  /** Takes the cursor and the focus there. */
  goTo: (cell: Cursor) => void;
}

interface DataGridProps {
  ref?: Ref<GridHandle>;
  label: string;
  columns: readonly TypedColumn[];
  widths: readonly number[];
  total: number;
  /** Undefined for a row that is not in hand yet. */
  rowAt: (index: number) => Row | undefined;
  /** A new value takes the grid back to its first row. */
  ordering?: number;
  /** The column to start on, brought into view. */
  startColumn?: number;
  /** How many of the first columns are not the table's own, and so cannot be sorted or filtered. */
  addedColumns?: number;
  takesFocus?: boolean;
  /** Whether a row's place needs the name of its file. */
  namesFiles?: boolean;
  /** Whether the rows were chosen for their marked cells, which then stand out from other faults. */
  hasMarks?: boolean;
  sort?: Sort;
  onSort?: (sort: Sort) => void;
  onFilterColumn?: (column: TypedColumn) => void;
  onRowsInView?: (first: number, end: number) => void;
  /** Told of the faulty cell under the mouse, or else of the cell under the cursor. */
  onAttend?: (cell: Cursor) => void;
}

/** Rows and columns of any number, of which only those in view are drawn. It fetches no rows itself. */
export function DataGrid({ ref, ...props }: DataGridProps): ReactElement {
  const {
    columns,
    total,
    rowAt,
    ordering,
    startColumn = 0,
    sort,
    onSort,
    onFilterColumn,
    onRowsInView,
    onAttend,
  } = props;
  const id = useId();
  const copyText = useCopy();
  const scroller = useRef<HTMLDivElement>(null);
  const [cursor, setCursor] = useState<Cursor>({ row: total > 0 ? 0 : MARGIN, column: startColumn });
  const [hasFocus, setHasFocus] = useState(false);
  const [hovered, setHovered] = useState<Cursor>();
  const down = useRowScroll(scroller, total);
  const { first, end } = down;
  const indexes = Array.from({ length: end - first }, (_, step) => first + step);
  const largestNumber = Math.max(total, ...indexes.map((index) => rowAt(index)?.number ?? 0));
  const places = marginPlaces(indexes.map(rowAt), largestNumber, props.namesFiles ?? false);
  const placeWidth = places?.width ?? 0;
  const across = useGridColumns(scroller, columns, props.widths, rowNumberWidth(largestNumber) + placeWidth);

  useEffect(() => {
    onAttend?.(hovered ?? cursor);
  }, [onAttend, hovered, cursor]);

  useEffect(() => {
    onRowsInView?.(first, end);
  }, [onRowsInView, first, end]);

  const start = useEffectEvent(() => {
    across.showColumn(startColumn);
  });
  useEffect(() => {
    start();
  }, []);
  useFirstFocus(() => {
    if (props.takesFocus) scroller.current?.focus();
  });

  const [shownOrdering, setShownOrdering] = useState(ordering);
  if (ordering !== shownOrdering) {
    setShownOrdering(ordering);
    setCursor({ ...cursor, row: Math.min(cursor.row, 0) });
  }
  const backToTop = useEffectEvent(() => {
    down.showRow(0);
  });
  useEffect(() => {
    backToTop();
  }, [ordering]);

  function sortBy({ name }: TypedColumn): void {
    if (sort?.column !== name) onSort?.({ column: name, descending: false });
    else onSort?.(sort.descending ? undefined : { column: name, descending: true });
  }

  function copy(): void {
    const row = rowAt(cursor.row);
    if (!row && cursor.row !== MARGIN) return;
    const what = cursor.column === MARGIN ? "row" : "cell";
    copyText(copiedText(columns, row, cursor.column), what);
  }

  function moveTo(next: Cursor): void {
    setCursor(next);
    setHovered(undefined);
    down.showRow(Math.max(0, next.row));
    across.showColumn(next.column);
  }

  useImperativeHandle(ref, () => ({
    cursor,
    goTo(cell) {
      moveTo(cell);
      scroller.current?.focus();
    },
  }));

  const isOwn = (position: number): boolean => position >= (props.addedColumns ?? 0);
  const column = isOwn(cursor.column) ? columns[cursor.column] : undefined;
  const extent = { rows: total, columns: columns.length, rowsInView: Math.max(1, end - first - 1) };
  useCommands(
    hasFocus
      ? {
          copy,
          sortRows: column && onSort && (() => sortBy(column)),
          addFilter: column && onFilterColumn && (() => onFilterColumn(column)),
        }
      : {},
  );

  function onKeyDown(event: KeyboardEvent): void {
    const next = movedCursor(event, cursor, extent);
    if (next) moveTo(next);
    else if (column && onSort && cursor.row === MARGIN && ["Enter", " "].includes(event.key)) sortBy(column);
    else return;
    event.preventDefault();
  }

  function placeOf(row: number, column: number): CellPlace {
    return {
      id: `${id}${row}:${column}`,
      "aria-colindex": column + 2,
      "aria-selected": row === cursor.row && column === cursor.column,
      style: across.styleOf(column),
      onMouseDown: () => {
        setCursor({ row, column });
      },
      onMouseMove: () => {
        if (hovered?.row !== row || hovered.column !== column)
          setHovered(faultAt(rowAt(row), column) && { row, column });
      },
    };
  }

  return (
    <div
      ref={scroller}
      className="data-grid"
      role="grid"
      tabIndex={0}
      aria-label={props.label}
      aria-readonly
      aria-rowcount={total + 1}
      aria-colcount={columns.length + 1}
      aria-activedescendant={`${id}${cursor.row}:${cursor.column}`}
      data-marks={props.hasMarks}
      style={{ "--place-width": `${placeWidth}px` } as CSSProperties}
      onMouseLeave={() => setHovered(undefined)}
      onScroll={down.onScroll}
      onKeyDown={onKeyDown}
      onFocus={() => setHasFocus(true)}
      onBlur={() => setHasFocus(false)}
    >
      <div
        className="grid-track"
        style={{ width: across.totalWidth, height: down.trackHeight + HEADER_HEIGHT }}
      >
        <div
          className="grid-view"
          style={{ height: Math.min(down.viewHeight, down.trackHeight) + HEADER_HEIGHT }}
        >
          <div className="grid-row grid-head" role="row" aria-rowindex={1}>
            <div
              {...placeOf(MARGIN, MARGIN)}
              className="grid-cell grid-number"
              role="columnheader"
              data-place={places?.heading}
            >
              Row
            </div>
            {across.inView.map(({ position, column }) => (
              <GridHeader
                key={position}
                column={column}
                place={placeOf(MARGIN, position)}
                sorted={
                  sort?.column !== column.name ? undefined : sort.descending ? "descending" : "ascending"
                }
                onSort={onSort && isOwn(position) ? () => sortBy(column) : undefined}
                onFilter={onFilterColumn && isOwn(position) ? () => onFilterColumn(column) : undefined}
                onResize={(width) => across.resize(position, width)}
              />
            ))}
          </div>
          {indexes.map((index) => (
            <GridRow
              key={index}
              index={index}
              row={rowAt(index)}
              top={HEADER_HEIGHT + index * ROW_HEIGHT - Math.round(down.offset)}
              isCurrent={index === cursor.row}
              shortPlace={places?.textOf(rowAt(index))}
              columns={across.inView}
              placeOf={placeOf}
            />
          ))}
        </div>
      </div>
    </div>
  );
}
