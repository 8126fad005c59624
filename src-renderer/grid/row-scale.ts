export const ROW_HEIGHT = 28;
export const HEADER_HEIGHT = 32;

/** Browsers cap an element's height, and place things less exactly well before the cap. */
const MOST_PIXELS = 4_000_000;

/** How a scrollbar of bounded length stands for any number of rows. */
export interface RowScale {
  /** The height of the element that gives the scrollbar its length. */
  trackHeight: number;
  /** The offset into the rows, in pixels, at which the last row is at the bottom. */
  lastOffset: number;
  /** Pixels of rows for each pixel of scrolling; 1 until the rows outgrow the track. */
  ratio: number;
}

export function rowScale(total: number, viewHeight: number): RowScale {
  const trackHeight = Math.min(total * ROW_HEIGHT, MOST_PIXELS);
  const lastOffset = Math.max(0, total * ROW_HEIGHT - viewHeight);
  return { trackHeight, lastOffset, ratio: lastOffset === 0 ? 1 : lastOffset / (trackHeight - viewHeight) };
}

/** The offset for a scroll position. Positions are rounded, so the last pixel counts as the end. */
export function offsetAt(scrollTop: number, { lastOffset, ratio }: RowScale): number {
  return (scrollTop + 1) * ratio >= lastOffset ? lastOffset : scrollTop * ratio;
}

/** The rows in view, from `first` up to `end`. */
export function rowsInView(
  offset: number,
  viewHeight: number,
  total: number,
): { first: number; end: number } {
  return {
    first: Math.floor(offset / ROW_HEIGHT),
    end: Math.min(total, Math.ceil((offset + viewHeight) / ROW_HEIGHT)),
  };
}

/** The nearest offset at which a row is wholly in view. */
export function offsetShowing(row: number, offset: number, viewHeight: number): number {
  return Math.min(row * ROW_HEIGHT, Math.max(offset, (row + 1) * ROW_HEIGHT - viewHeight));
}
