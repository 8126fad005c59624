import type { BlocksSelection, RulePart } from "../../../src-shared/schema/blocking.ts";
import { allPresent, joinConditions, quoteText } from "../db/quote.ts";
import { marking, type CompiledSelection } from "./compiled-selection.ts";
import { partSql } from "./rule-parts.ts";
import { ROW_NUMBER } from "./stored-column.ts";
import { findColumn, type TypedRows } from "./typed-rows.ts";

/** `data` holds typed values, in which 1.0 and 1 are the same, so blocks are found among the stored ones. */
export function selectBlocks(
  { parts, missing = [], which }: BlocksSelection,
  table: TypedRows,
): CompiledSelection {
  const columns = parts.map(({ column }) => findColumn(table.columns, column).name);
  const keys = parts.map((_, at) => `part${at}`);
  const values = parts.map((part, at) => `${partSql(part, missing)} AS part${at}`);
  const keyed = `(SELECT ${ROW_NUMBER}, ${values.join(", ")}\n  FROM ${table.stored})`;
  const among = (clauses: string): string =>
    `${ROW_NUMBER} IN (SELECT ${ROW_NUMBER} FROM ${keyed}\n  ${clauses})`;

  if (which === "left-out") {
    const marks = columns.map((column, at) => ({ column, condition: among(`WHERE part${at} IS NULL`) }));
    return { condition: among(`WHERE NOT ${allPresent(keys)}`), order: [], marks };
  }
  if (which === "first-rows")
    return marking(
      columns,
      `${ROW_NUMBER} IN (SELECT min(${ROW_NUMBER}) FROM ${keyed}\n  WHERE ${allPresent(keys)} GROUP BY ${keys.join(", ")})`,
    );
  if ("values" in which) {
    const equal = keys.map((key, at) => `${key} = ${quoteText(which.values[at] ?? "")}`);
    return marking(columns, among(`WHERE ${joinConditions(equal, "AND")}`));
  }
  // Typed values serve to keep the rows of a block together.
  const together = parts.map((part) => partSql(part, missing));
  if ("newAfter" in which)
    return marking(
      columns,
      `${ROW_NUMBER} IN (${newlyPaired(table.stored, parts, which.newAfter, missing)})`,
      together,
    );
  const sizes = which.to === null ? `>= ${which.from}` : `BETWEEN ${which.from} AND ${which.to}`;
  return marking(
    columns,
    among(`WHERE ${allPresent(keys)} QUALIFY count(*) OVER (PARTITION BY ${keys.join(", ")}) ${sizes}`),
    together,
  );
}

/** Under each rule, a block goes by its first row's number, and a row in no block by its own. */
function newlyPaired(stored: string, rule: RulePart[], earlier: RulePart[][], missing: string[]): string {
  const blocks = [rule, ...earlier].map((parts, at) => {
    const keys = parts.map((part) => `(${partSql(part, missing)})`);
    const first = `min(${ROW_NUMBER}) OVER (PARTITION BY ${keys.join(", ")})`;
    return `CASE WHEN ${allPresent(keys)} THEN ${first} ELSE ${ROW_NUMBER} END AS block${at}`;
  });
  const apart = earlier.length > 0 ? earlier.map((_, at) => `block${at + 1}`) : [ROW_NUMBER];
  return `
  WITH placed AS MATERIALIZED (SELECT ${ROW_NUMBER}, ${blocks.join(",\n    ")}\n  FROM ${stored})
  SELECT ${ROW_NUMBER} FROM placed AS one
  SEMI JOIN (SELECT DISTINCT block0, ${apart.join(", ")} FROM placed) AS other
    ON one.block0 = other.block0 AND ${apart.map((name) => `one.${name} <> other.${name}`).join(" AND ")}
`;
}
