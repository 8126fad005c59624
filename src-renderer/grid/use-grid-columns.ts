import { useVirtualizer } from "@tanstack/react-virtual";
import { useLayoutEffect, useState, type CSSProperties, type RefObject } from "react";
import type { TypedColumn } from "../../src-shared/schema/scalar.ts";
import { NARROWEST } from "./column-widths.ts";
import { MARGIN } from "./grid-cursor.ts";

interface GridColumns {
  inView: { position: number; column: TypedColumn }[];
  totalWidth: number;
  styleOf: (position: number) => CSSProperties;
  resize: (position: number, width: number) => void;
  showColumn: (position: number) => void;
}

/** The columns in view and their places. A width that the user dragged wins over the one that fits. */
export function useGridColumns(
  scroller: RefObject<HTMLElement | null>,
  columns: readonly TypedColumn[],
  widths: readonly number[],
  numberWidth: number,
): GridColumns {
  const [dragged, setDragged] = useState<Record<number, number>>({});
  const virtualizer = useVirtualizer({
    horizontal: true,
    count: columns.length,
    getScrollElement: () => scroller.current,
    estimateSize: (position) => dragged[position] ?? widths[position] ?? NARROWEST,
    paddingStart: numberWidth,
    scrollPaddingStart: numberWidth,
    // The next column shows too, since it is often marked as well.
    scrollPaddingEnd: 140,
    overscan: 2,
  });
  useLayoutEffect(() => {
    virtualizer.measure();
  }, [virtualizer, widths, dragged, numberWidth]);

  const items = new Map(virtualizer.getVirtualItems().map((item) => [item.index, item]));
  return {
    inView: [...items.keys()].flatMap((position) => {
      const column = columns[position];
      return column ? [{ position, column }] : [];
    }),
    totalWidth: virtualizer.getTotalSize(),
    styleOf: (position) =>
      position === MARGIN
        ? { width: numberWidth }
        : { left: items.get(position)?.start, width: items.get(position)?.size },
    resize: (position, width) => {
      setDragged((before) => ({ ...before, [position]: width }));
    },
    showColumn: (position) => {
      virtualizer.scrollToIndex(Math.max(0, position));
    },
  };
}
