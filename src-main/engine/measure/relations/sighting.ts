import type { Glance } from "../../counts/counter.ts";
import type { MeasuredColumn } from "../measured-column.ts";

/** A column with its cells in a glance at the rows. NaN is null. */
export interface Sighted {
  column: MeasuredColumn;
  cells: Float64Array;
}

export function sighted(columns: readonly MeasuredColumn[], glance: Glance): Sighted[] {
  return columns.map((column) => ({ column, cells: glance.cells.get(column.name) ?? new Float64Array() }));
}

/** The items within `reach` places of the one at `place`. Looking no further keeps the cost linear in the columns. */
export function neighbours<Item>(items: readonly Item[], place: number, reach: number): Item[] {
  return [...items.slice(Math.max(0, place - reach), place), ...items.slice(place + 1, place + 1 + reach)];
}

/** A step that visits all of `length` places once, and spreads the first visits over them. */
export function scatteringStep(length: number): number {
  const divisor = (a: number, b: number): number => (b === 0 ? a : divisor(b, a % b));
  let step = Math.max(1, Math.round(length * 0.618));
  while (divisor(step, length) > 1) step++;
  return step;
}
