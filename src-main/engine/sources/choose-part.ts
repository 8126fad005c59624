import { listed } from "../../../src-shared/wording/numbers.ts";
import { badSource } from "./source-errors.ts";

const MOST_NAMES = 12;

/** The sheet or table that the user named, in any letter case. */
export function namedPart<Part extends { name: string }>(
  fileName: string,
  kind: "sheet" | "table",
  parts: Part[],
  wanted: string,
): Part {
  const part =
    parts.find(({ name }) => name === wanted) ??
    parts.find(({ name }) => name.toLowerCase() === wanted.toLowerCase());
  if (part) return part;
  throw badSource(`${fileName} has no ${kind} called "${wanted}". It has ${partNames(parts)}.`);
}

export function partNames(parts: { name: string }[]): string {
  return listed(
    parts.map(({ name }) => `"${name}"`),
    MOST_NAMES,
  );
}
