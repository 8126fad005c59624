import { useEffect, useEffectEvent, useLayoutEffect, useRef, useState, type RefObject } from "react";
import { HEADER_HEIGHT, offsetAt, offsetShowing, rowScale, rowsInView } from "./row-scale.ts";

interface RowScroll {
  first: number;
  end: number;
  offset: number;
  viewHeight: number;
  trackHeight: number;
  onScroll: () => void;
  showRow: (row: number) => void;
}

/** Vertical scrolling over any number of rows. The offset is the truth, and the scrollbar follows it. */
export function useRowScroll(scroller: RefObject<HTMLElement | null>, total: number): RowScroll {
  const [viewHeight, setViewHeight] = useState(0);
  const [wanted, setWanted] = useState(0);
  const followedTo = useRef(0);
  const scale = rowScale(total, viewHeight);
  const offset = Math.max(0, Math.min(wanted, scale.lastOffset));

  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return;
    const observer = new ResizeObserver(() => {
      setViewHeight(Math.max(0, element.clientHeight - HEADER_HEIGHT));
    });
    observer.observe(element);
    return () => {
      observer.disconnect();
    };
  }, [scroller]);

  function moveTo(next: number): void {
    setWanted(next);
    scroller.current?.scrollTo({ top: next / scale.ratio });
    followedTo.current = scroller.current?.scrollTop ?? 0;
  }

  // Once a pixel of scrollbar stands for many rows, the wheel must move the rows itself or it would skip some.
  const onWheel = useEffectEvent((event: WheelEvent) => {
    if (event.shiftKey || event.ctrlKey) return;
    event.preventDefault();
    scroller.current?.scrollBy({ left: event.deltaX });
    moveTo(offset + event.deltaY);
  });
  const isScaled = scale.ratio > 1;
  useEffect(() => {
    const element = scroller.current;
    if (!element || !isScaled) return;
    const listener = (event: WheelEvent): void => {
      onWheel(event);
    };
    element.addEventListener("wheel", listener, { passive: false });
    return () => {
      element.removeEventListener("wheel", listener);
    };
  }, [scroller, isScaled]);

  return {
    ...rowsInView(offset, viewHeight, total),
    offset,
    viewHeight,
    trackHeight: scale.trackHeight,
    onScroll: () => {
      const top = scroller.current?.scrollTop ?? 0;
      if (top === followedTo.current) return;
      followedTo.current = top;
      setWanted(offsetAt(top, scale));
    },
    showRow: (row) => {
      moveTo(offsetShowing(row, offset, viewHeight));
    },
  };
}
