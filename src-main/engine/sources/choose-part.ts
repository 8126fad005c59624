import { listed } from "../../../src-shared/wording/numbers.ts";
import { badSource } from "./source-errors.ts";
import type { Limit } from "./source.ts";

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

/** Tells of the other sheets or tables that hold data, where the user named none. */
export function partsLeftOut(kind: "sheet" | "table", chosen: string, others: { name: string }[]): Limit[] {
  if (others.length === 0) return [];
  return [
    {
      subject: `The ${kind}${others.length > 1 ? "s" : ""} ${partNames(others)}`,
      reason: `not read, as only "${chosen}" was. Name the ${kind} to read with the option \`${kind}\``,
      kind: "unread-tables",
    },
  ];
}

export function partNames(parts: { name: string }[]): string {
  return listed(
    parts.map(({ name }) => `"${name}"`),
    MOST_NAMES,
  );
}
