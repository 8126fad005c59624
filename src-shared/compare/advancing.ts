import { sum } from "d3-array";
import { categoriesOf } from "./categories.ts";
import { both, holdsFractions, type Pair, type Side } from "./column-pair.ts";
import { Curve } from "./curve.ts";

const NEARLY_ALL = 0.95;
/** With fewer values than this, a column named like an identifier is more likely a list of kinds. */
const MANY_VALUES = 100;
const IDENTIFIER_WORDS = /^(id|uuid|guid|key|no|nr|number|seq|sequence|batch|run|load)$/;
const CALENDAR_WORDS = /^(year|quarter|month|week|day|date)$/;

/** Where times that are kept as numbers lie: YYYYMMDD, then since 1970 in seconds down to nanoseconds. */
const TIME_RANGES = [[1900_01_01, 2100_12_31], ...[1, 1e3, 1e6, 1e9].map((unit) => [1e9 * unit, 4e9 * unit])];

/** What a column is, if its values are expected to move on with every load. */
export function advancesAs(pair: Pair): "an identifier" | "a time" | null {
  const curves = both(pair, (side) => Curve.of(side));
  if (curves === null) return null;
  const sides = [pair.baseline, pair.current];
  const { category, type, name } = pair.current;
  const later = curves.current.percentile(50) > curves.baseline.percentile(50);
  if (category === "time") return later && /^(DATE|TIMESTAMP)/.test(type) ? "a time" : null;
  if (category === "text") {
    if (sides.every(holdsTimesAsText)) return "a time";
    return isTextIdentifier(pair, curves) ? "an identifier" : null;
  }
  if (category !== "number") return null;

  const { baseline, current } = curves;
  const inOneRange = TIME_RANGES.some(([from = 0, to = 0]) => baseline.min >= from && current.max <= to);
  if (later && inOneRange && current.max > baseline.max && isNarrow(curves)) return "a time";
  if (sides.some(holdsFractions)) return null;
  if (isSequence(pair.baseline, baseline) && isSequence(pair.current, current)) return "an identifier";
  const passed = current.percentile(50) > baseline.max;
  const startedOver = current.max < baseline.min;
  if (CALENDAR_WORDS.test(lastWord(name)) && (passed || startedOver)) return "a time";
  const grew = current.max > baseline.max && (pair.current.distinct ?? 0) > MANY_VALUES;
  return IDENTIFIER_WORDS.test(lastWord(name)) && (passed || grew) ? "an identifier" : null;
}

/** "id" of `order_id`, `orderId` and `Order ID`. */
function lastWord(name: string): string {
  return (name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g)?.at(-1) ?? "").toLowerCase();
}

function isNearlyUnique({ distinct, present }: Side): boolean {
  return (distinct ?? 0) >= NEARLY_ALL * (present ?? 0);
}

/** Whole numbers that rarely repeat and fill half their range. */
function isSequence(side: Side, { min, max, count }: Curve): boolean {
  return count > 1 && isNearlyUnique(side) && 2 * side.totalRows > max - min;
}

/** Times span a small part of their size, which amounts of the same size do not. */
function isNarrow({ baseline }: Pair<Curve>): boolean {
  return baseline.max - baseline.min < baseline.min / 4;
}

function holdsTimesAsText({ parses, present }: Side): boolean {
  return parses !== null && parses.date + parses.dateTime >= NEARLY_ALL * (present ?? 0);
}

/** Codes with a digit that are mostly new. They may gain a character, as from A-999 to A-1000, but a cut one is drift. */
function isTextIdentifier(pair: Pair, { baseline, current }: Pair<Curve>): boolean {
  const sides = [pair.baseline, pair.current];
  const codes = sides.every(({ examples }) =>
    examples.every((value) => /^[^\s@]*$/.test(String(value)) && /\d/.test(String(value))),
  );
  if (!codes || current.min < baseline.min || current.max > baseline.max + 1) return false;
  if (sides.every(isNearlyUnique)) return true;
  const word = lastWord(pair.current.name);
  const kinds = both(pair, categoriesOf);
  if (kinds === null || !(IDENTIFIER_WORDS.test(word) || CALENDAR_WORDS.test(word))) return false;
  const known = sum(kinds.baseline.counts.keys(), (value) => kinds.current.counts.get(value));
  return known * 2 < kinds.current.total;
}
