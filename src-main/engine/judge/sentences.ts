import { counted } from "../../../src-shared/wording/numbers.ts";

/** "1 row holds", "2 rows hold". */
export function countedDoing(count: number, noun: string, singularVerb: string, pluralVerb: string): string {
  return `${counted(count, noun)} ${count === 1 ? singularVerb : pluralVerb}`;
}

export function rowsHold(count: number): string {
  return countedDoing(count, "row", "holds", "hold");
}
