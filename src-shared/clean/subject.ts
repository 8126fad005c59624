import { listed } from "../wording/numbers.ts";

/** A step's columns, in a sentence. */
export function subject(columns: readonly string[] | undefined): string {
  return columns ? listed(columns) : "every column of text";
}
