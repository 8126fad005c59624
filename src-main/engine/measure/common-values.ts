import type { ColumnProfile, ValueCount } from "../../../src-shared/schema/column-profile.ts";
import type { Scalar } from "../../../src-shared/schema/scalar.ts";
import type { CountedNumbers } from "../db/count-numbers.ts";
import { listValues, type GroupedColumn } from "./frequencies.ts";

const TOP_VALUES = 10;
const EXAMPLES = 5;

type CommonValues = Pick<ColumnProfile, "top" | "examples">;

/** Where the commonest values are ties among many, the first in order are not typical. */
function endsInTies(top: ValueCount[], distinct: number): boolean {
  return distinct > TOP_VALUES && top[EXAMPLES - 1]?.count === top.at(-1)?.count;
}

/** `commonest` goes on from `top`, to `listed` values. */
export async function commonValues(
  column: GroupedColumn,
  distinct: number,
  listed: number = TOP_VALUES,
): Promise<CommonValues & { commonest: ValueCount[] }> {
  const commonest = await listValues(column, "value IS NOT NULL", "n DESC, value", listed);
  const top = commonest.slice(0, TOP_VALUES);
  const typical = endsInTies(top, distinct)
    ? await listValues(column, "value IS NOT NULL", "n DESC, hash(value), value", EXAMPLES)
    : top;
  return { commonest, top, examples: typical.slice(0, EXAMPLES).map(({ value }) => value) };
}

/** The same of values that Node holds in order. Ties are taken at even steps. */
export function commonNumbers(
  { values, counts }: CountedNumbers,
  toValue: (point: number) => Scalar,
): CommonValues {
  const valueAt = (place: number): ValueCount => ({
    value: toValue(values[place] ?? NaN),
    count: counts[place] ?? 0,
  });
  const top = commonestPlaces(counts).map(valueAt);
  const tie = endsInTies(top, values.length) ? (top.at(-1)?.count ?? 0) : 0;
  const ahead = top.slice(0, EXAMPLES).filter(({ count }) => count > tie);
  const tied = tie === 0 ? [] : spreadPlaces(counts, tie, EXAMPLES - ahead.length).map(valueAt);
  return { top, examples: [...ahead, ...tied].map(({ value }) => value) };
}

function commonestPlaces(counts: CountedNumbers["counts"]): number[] {
  const places: number[] = [];
  let toBeat = 0;
  for (let place = 0; place < counts.length; place++) {
    const count = counts[place] ?? 0;
    if (count <= toBeat) continue;
    let rank = places.length;
    while (rank > 0 && (counts[places[rank - 1] ?? 0] ?? 0) < count) rank--;
    places.splice(rank, 0, place);
    if (places.length > TOP_VALUES) places.pop();
    if (places.length === TOP_VALUES) toBeat = counts[places.at(-1) ?? 0] ?? 0;
  }
  return places;
}

/** Of values with this count, of which there are more than `wanted`: the first after each even step, going round. */
function spreadPlaces(counts: CountedNumbers["counts"], count: number, wanted: number): number[] {
  const places = new Set<number>();
  for (let step = 0; step < wanted; step++) {
    let place = counts.indexOf(count, Math.floor(((step + 0.5) * counts.length) / wanted));
    while (place < 0 || places.has(place)) place = counts.indexOf(count, place + 1);
    places.add(place);
  }
  return [...places].sort((a, b) => a - b);
}
