import type { Thresholds } from "../db/thresholds.ts";

/** Rows that DuckDB can query. */
export interface LocalRows {
  /** The columns as stored, with ROW_NUMBER and FILE_INDEX. */
  stored: string;
  count: number;
  /** How many columns there are. */
  width: number;
  /** False when each query goes to the source's files. */
  inMemory: boolean;
  /** Set when the row numbers are exactly 1 to `count`. */
  unbroken?: boolean;
}

export function columnsPerTable({ count, width }: LocalRows, thresholds: Thresholds): number {
  const { mostRowsToShare, manyColumns, mostSharingColumns, mostSharedCells } = thresholds;
  if (count === 0 || (count > mostRowsToShare && width <= manyColumns)) return 1;
  return Math.max(1, Math.min(mostSharingColumns, Math.floor(mostSharedCells / count)));
}
