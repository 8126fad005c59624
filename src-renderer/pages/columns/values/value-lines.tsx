import { ArrowDown, ArrowUp } from "lucide-react";
import { useEffect, useEffectEvent, useId, useState, type ReactElement, type RefObject } from "react";
import type { ValuesQuery } from "../../../../src-shared/schema/value-list.ts";
import { listMoves } from "../../../grid/list-moves.ts";
import { HEADER_HEIGHT, ROW_HEIGHT } from "../../../grid/row-scale.ts";
import { useRowScroll } from "../../../grid/use-row-scroll.ts";
import { useCommands } from "../../../state/use-commands.ts";
import { useFirstFocus } from "../../../ui/use-first-focus.ts";
import type { ColumnPartProps } from "../column-spark.tsx";
import { spellingsOf, type Merging } from "./use-merging.tsx";
import { lineAt, lineCount, type ShownValues } from "./use-value-pages.ts";
import { lineRows, ValueCells } from "./value-cells.tsx";

export type Order = Required<Pick<ValuesQuery, "sort" | "reverse">>;

interface ValueLinesProps extends ColumnPartProps {
  scroller: RefObject<HTMLDivElement | null>;
  shown: ShownValues;
  order: Order;
  merging: Merging | undefined;
  onOrder: (order: Order) => void;
  onWant: (first: number, end: number) => void;
}

/** Any number of values, of which only those in view are drawn. */
export function ValueLines(props: ValueLinesProps): ReactElement {
  const { scroller, shown, order, column, report, merging, onOrder, onWant, onOpenRows } = props;
  const id = useId();
  const total = lineCount(shown);
  const { first, end, offset, viewHeight, trackHeight, onScroll, showRow } = useRowScroll(scroller, total);
  const [cursor, setCursor] = useState({ of: shown.request, index: 0 });
  const selected = cursor.of === shown.request ? cursor.index : 0;

  const want = useEffectEvent(() => onWant(first, end));
  useEffect(() => want(), [first, end]);
  const showSelected = useEffectEvent(() => {
    if (viewHeight > 0) showRow(selected);
  });
  // The drawer takes room from the list as it opens.
  useEffect(() => showSelected(), [shown.request, viewHeight]);
  useFirstFocus(() => scroller.current?.focus());

  function select(index: number): void {
    setCursor({ of: shown.request, index });
    showRow(index);
  }
  function open(index: number): void {
    const line = lineAt(shown, index);
    select(index);
    if (line) onOpenRows(lineRows(column, line));
  }
  const atCursor = spellingsOf(lineAt(shown, selected));
  useCommands({
    tickValue: merging && atCursor.length > 0 ? () => merging.flip(atCursor) : undefined,
    mergeValues:
      merging && atCursor.length + merging.ticked.size > 0 ? () => merging.start(atCursor) : undefined,
    ...listMoves(total, selected, select),
    showRows: total > 0 ? () => open(selected) : undefined,
  });

  const heading = (sort: Order["sort"], title: string): ReactElement => {
    const isSorted = order.sort === sort;
    const descends = (sort === "count") !== order.reverse;
    const Arrow = descends ? ArrowDown : ArrowUp;
    return (
      <div role="columnheader" aria-sort={isSorted ? (descends ? "descending" : "ascending") : undefined}>
        <button type="button" onClick={() => onOrder({ sort, reverse: isSorted && !order.reverse })}>
          {title}
          {isSorted && <Arrow size={12} aria-hidden />}
        </button>
      </div>
    );
  };

  return (
    <div
      ref={scroller}
      className="value-lines"
      role="grid"
      tabIndex={0}
      aria-label="Values"
      aria-readonly
      aria-rowcount={total + 1}
      aria-activedescendant={selected >= first && selected < end ? id + String(selected) : undefined}
      data-grouped={shown.request.groups !== undefined}
      onScroll={onScroll}
    >
      <div style={{ height: trackHeight + HEADER_HEIGHT }}>
        <div role="rowgroup" style={{ height: Math.min(viewHeight, trackHeight) + HEADER_HEIGHT }}>
          <div className="value-line value-head" role="row" aria-rowindex={1}>
            {heading("value", "Value")}
            {heading("count", report.run.precision === "sampled" ? "Sampled rows" : "Rows")}
            <div role="columnheader">Share</div>
          </div>
          {Array.from({ length: Math.max(0, end - first) }, (_, step) => {
            const index = first + step;
            const line = lineAt(shown, index);
            return (
              <div
                key={index}
                id={id + String(index)}
                className="value-line"
                role="row"
                aria-rowindex={index + 2}
                aria-selected={index === selected}
                data-group={line && "spellings" in line}
                style={{ top: HEADER_HEIGHT + index * ROW_HEIGHT - offset }}
                onClick={() => open(index)}
              >
                {line ? (
                  <ValueCells line={line} column={column} report={report} merging={merging} />
                ) : (
                  <div role="gridcell" />
                )}
              </div>
            );
          })}
        </div>
      </div>
    </div>
  );
}
