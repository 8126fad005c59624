import { boundsCross } from "../../../src-shared/checks/bounds.ts";
import { CheckFault } from "../../../src-shared/checks/check-fault.ts";
import type { ValueRule } from "../../../src-shared/schema/rule-selection.ts";
import { quoteText } from "../db/quote.ts";
import { compareWithBounds, isAmong, kindOfBounds, UnsuitedBound } from "./bounds-condition.ts";
import { asText, isNumberSql } from "./text-values.ts";
import type { TableColumn } from "./typed-rows.ts";
import { presentAndNot } from "./value-condition.ts";

/** True where `sql`, a typed value of the column, breaks the rule. It holds alike on rows and on a frequency table. */
export function breaksRule(rule: ValueRule, column: TableColumn, sql: string): string {
  switch (rule.kind) {
    case "allowed":
      return presentAndNot(sql, isAmong(column, sql, rule.values));
    case "pattern":
      return presentAndNot(sql, `regexp_matches(${asText(column, sql)}, ${quoteText(rule.pattern)})`);
    case "number":
      return presentAndNot(sql, isNumberSql(column, sql, rule.readAs));
    case "range":
      return outOfRange(rule, column, sql);
  }
}

function outOfRange(range: Extract<ValueRule, { kind: "range" }>, column: TableColumn, sql: string): string {
  const { min, max, readAs, format, zone } = range;
  if (min === undefined && max === undefined)
    throw new CheckFault("The range has no bound.", "Give it a min, a max or both.");
  const readsNumbers = readAs !== undefined && column.category === "text";
  if (readsNumbers && kindOfBounds([min, max]) !== "number") throw new UnsuitedBound(column.name, "a number");
  const { within } = compareWithBounds(column, sql, range, { column: column.name, format, zone });
  if (boundsCross(range))
    throw new CheckFault(`The range of "${column.name}" has its minimum above its maximum.`, "Swap them.");
  // With `readAs`, a text that is no number breaks that rule instead.
  return readsNumbers
    ? `(${isNumberSql(column, sql, readAs)} AND ${presentAndNot(sql, within)})`
    : presentAndNot(sql, within);
}
