import { categoryOf } from "../db/types.ts";

/** Every relation of source rows has these two columns beside the data's own, as SQL names. */
export const ROW_NUMBER = '"#row"';
export const FILE_INDEX = '"#file"';

/** Whether a text column still needs a type: from any of its values, only if they are times, or not at all. */
export type Typing = "any" | "times" | "none";

export interface SourceColumn {
  /** Unique in any letter case, and the column's name in SQL. A struct's field is `address.city`. */
  name: string;
  /** Its DuckDB type as stored: VARCHAR wherever `typing` is not "none". */
  type: string;
  typing: Typing;
  /** Each header line's text, where there are several. */
  headers?: string[];
  /** The kinds of value in a JSON key or sheet column that mixes them, such as ["number", "text"]. */
  mixedKinds?: string[];
  /** What a duration is a count of, such as "seconds". */
  unit?: string;
  /** For a type that came from the values: what else would hold them all, should another file need it. */
  alsoFits?: "any type" | "DOUBLE";
}

/** Whether some cells are stored as numbers, as a sheet's may be. Their text has a decimal point in any language. */
export function storesNumbers({ type, mixedKinds = [] }: SourceColumn): boolean {
  return categoryOf(type) === "number" || mixedKinds.includes("number");
}

/** Why a row was set aside: "total", or another of the kinds in `sources/layout/set-aside.ts`. */
export const ASIDE_AS = '"#aside"';
