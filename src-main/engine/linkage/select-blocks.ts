import type { BlocksSelection } from "../../../src-shared/schema/blocking.ts";
import { joinConditions, quoteText } from "../db/sql.ts";
import type { CompiledSelection } from "../rows/compile-selection.ts";
import { findColumn, type Table } from "../rows/table.ts";
import { ROW_NUMBER } from "../sources/source.ts";
import { allPresent, partSql } from "./written-values.ts";

/** `data` holds typed values, in which 1.0 and 1 are the same, so blocks are found among the stored ones. */
export function selectBlocks(
  { parts, missing = [], which }: BlocksSelection,
  table: Table,
): CompiledSelection {
  const columns = parts.map(({ column }) => findColumn(table.columns, column).name);
  const keys = parts.map((_, at) => `part${at}`);
  const values = parts.map((part, at) => `${partSql(part, missing)} AS part${at}`);
  const keyed = `(SELECT ${ROW_NUMBER}, ${values.join(", ")}\n  FROM ${table.stored})`;
  const among = (clauses: string): string =>
    `${ROW_NUMBER} IN (SELECT ${ROW_NUMBER} FROM ${keyed}\n  ${clauses})`;
  const marking = (condition: string, order: string[] = []): CompiledSelection => ({
    condition,
    order,
    marks: columns.map((column) => ({ column, condition })),
  });

  if (which === "left-out") {
    const marks = columns.map((column, at) => ({ column, condition: among(`WHERE part${at} IS NULL`) }));
    return { condition: among(`WHERE NOT ${allPresent(keys)}`), order: [], marks };
  }
  if ("values" in which) {
    const equal = keys.map((key, at) => `${key} = ${quoteText(which.values[at] ?? "")}`);
    return marking(among(`WHERE ${joinConditions(equal, "AND")}`));
  }
  const sizes = which.to === null ? `>= ${which.from}` : `BETWEEN ${which.from} AND ${which.to}`;
  // Typed values serve to keep the rows of a block together.
  return marking(
    among(`WHERE ${allPresent(keys)} QUALIFY count(*) OVER (PARTITION BY ${keys.join(", ")}) ${sizes}`),
    parts.map((part) => partSql(part, missing)),
  );
}
