import type { Check } from "../../../src-shared/schema/checks.ts";

/** The names of the checks that read another table, by a relationship or in their SQL. */
export function checksUsing(table: string, checks: readonly Check[]): string[] {
  const word = new RegExp(`(?<!\\w)${table.replace(/[^\w]/g, "\\$&")}(?!\\w)`, "i");
  const uses = (check: Check): boolean =>
    ("to" in check && check.to === table) || ("query" in check && word.test(check.query));
  return checks.filter(uses).map(({ name }) => name);
}
