import type { Selection } from "../../../../src-shared/schema/selection.ts";
import { isInstant } from "../../db/types.ts";
import { isDefaultDate } from "../../values/missing-markers.ts";
import type { MeasuredColumn } from "../measured-column.ts";
import { neighbours, scatteringStep, type Sighted } from "./sighting.ts";

export const ORDER_REACH = 10;
/** More rows than this share out of order make it no rule. */
export const MOST_OUT_OF_ORDER = 0.03;
const FEWEST_ORDERED = 30;
const DAY_SECONDS = 86_400;

export interface Order {
  selection: Extract<Selection, { type: "out-of-order" }>;
  /** The rows of the glance that break it. */
  seenBroken: number;
}

export function canBeOrdered({ type }: MeasuredColumn): boolean {
  return isInstant(type) || type === "TIME";
}

function standInsOf({ profile: { min, max } }: MeasuredColumn): string[] {
  return [min, max].filter(isDefaultDate).map(String);
}

function orderOf(first: Sighted, second: Sighted): Order | null {
  if (isInstant(first.column.type) !== isInstant(second.column.type)) return null;
  const { length } = first.cells;
  const standIns = [...new Set([first.column, second.column].flatMap(standInsOf))];
  const unknown = standIns.map((time) => Date.parse(time) / 1000);
  const isLater = (start: number, end: number): boolean =>
    second.column.type === "DATE" ? start >= end + DAY_SECONDS : start > end;
  const step = scatteringStep(length);
  let [before, after, afterByChance] = [0, 0, 0];
  for (let row = 0; row < length; row++) {
    const [start = NaN, end = NaN] = [first.cells[row], second.cells[row]];
    if (unknown.includes(start) || unknown.includes(end)) continue;
    if (start < end) before++;
    else if (isLater(start, end)) after++;
    if (isLater(start, second.cells[(row + step) % length] ?? NaN)) afterByChance++;
  }
  // Times that have nothing to do with one another are in order whenever their ranges hardly overlap.
  const isByChance = after > 2 && afterByChance < 3 * after;
  if (before < FEWEST_ORDERED || after > MOST_OUT_OF_ORDER * (before + after) || isByChance) return null;
  return {
    selection: {
      type: "out-of-order",
      first: first.column.name,
      second: second.column.name,
      ...(standIns.length > 0 && { standIns }),
    },
    seenBroken: after,
  };
}

/** The pairs of times that are nearly always in one order, but for those that follow from two others. */
export function seekOrders(columns: readonly Sighted[]): Order[] {
  const times = columns.filter(({ column }) => canBeOrdered(column));
  const orders = times.flatMap((first, place) =>
    neighbours(times, place, ORDER_REACH).flatMap((second) => orderOf(first, second) ?? []),
  );
  const later = (name: string): string[] =>
    orders.flatMap(({ selection: { first, second } }) => (first === name ? [second] : []));
  const laterThan = new Map(times.map(({ column: { name } }) => [name, later(name)]));
  return orders.filter(
    ({ selection: { first, second } }) =>
      !laterThan.get(first)?.some((between) => laterThan.get(between)?.includes(second)),
  );
}
