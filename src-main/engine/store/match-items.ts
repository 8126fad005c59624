import { isDeepStrictEqual } from "node:util";

type Fields = Record<string, unknown>;

function fieldsOf(item: unknown): Fields {
  return typeof item === "object" && item !== null ? (item as Fields) : {};
}

function agreeOn(one: unknown, other: unknown, keys: string[]): boolean {
  const [mine, theirs] = [one, other].map((item) => keys.map((key) => fieldsOf(item)[key]));
  return mine?.some((value) => value !== undefined) === true && isDeepStrictEqual(mine, theirs);
}

function isRenamed(old: unknown, item: unknown): boolean {
  return "name" in fieldsOf(old) && isDeepStrictEqual({ ...fieldsOf(old), name: fieldsOf(item).name }, item);
}

/** For each item of a list, where it stood before, or undefined if it is new. The surest signs are tried first. */
export function matchItems(before: unknown[], after: unknown[]): (number | undefined)[] {
  const isNamed = (item: unknown): boolean => "name" in fieldsOf(item);
  const signs: ((old: unknown, item: unknown, inPlace: boolean) => boolean)[] = [
    (old, item) => isDeepStrictEqual(old, item),
    (old, item) => agreeOn(old, item, ["name"]),
    isRenamed,
    // A step of a recipe, and a line of one.
    (old, item) => !isNamed(old) && agreeOn(old, item, ["type", "column", "columns", "from", "when"]),
    (old, item, inPlace) => (inPlace || !isNamed(old)) && agreeOn(old, item, ["type", "column", "finding"]),
    (old, _item, inPlace) => inPlace && typeof old !== "object",
  ];
  const places: (number | undefined)[] = after.map(() => undefined);
  const free = new Set(before.keys());
  for (const sign of signs)
    for (const [at, item] of after.entries()) {
      const inPlace = (from: number): boolean => from === at && before.length === after.length;
      const place = places[at] ?? [...free].find((from) => sign(before[from], item, inPlace(from)));
      if (place !== undefined) free.delete(place);
      places[at] = place;
    }
  return places;
}
