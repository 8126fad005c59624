import { CheckFault } from "../../../src-shared/checks/check-fault.ts";
import { checkColumns } from "../../../src-shared/checks/fields.ts";
import { definitionOf } from "../../../src-shared/checks/types/registry.ts";
import type { Check } from "../../../src-shared/schema/checks.ts";
import type { Selection } from "../../../src-shared/schema/selection.ts";
import { joinConditions, quoteName, quoteText } from "../db/sql.ts";
import { compileSelection } from "../rows/compile-selection.ts";
import { ROW_NUMBER } from "../sources/source.ts";
import { assertPattern } from "./assert-pattern.ts";
import { DATA } from "./checked-tables.ts";
import { Needs } from "./confinement.ts";
import { lendTable, type Checking } from "./lend-table.ts";
import { ruleSelection } from "./rule-selection.ts";
import { bracketed, vetCondition, vetQuery } from "./vet-sql.ts";

/** A check that counts rows, as SQL over `data` and the named tables. */
export interface CompiledCheck {
  check: Check;
  /** Selects the failing rows. It is what the history stores and replays. */
  query: string;
  selection: Selection;
  /** The rows that it judges; null for all. */
  where: string | null;
  /** A condition on one row, which can share a pass with others; or a query of its own that gives the count. */
  count: { condition: string } | { query: string };
  needs: Needs;
  /** Whether it holds SQL of the user's, which runs only in a sandbox. */
  confined: boolean;
}

type Body = Pick<CompiledCheck, "query" | "count">;

export async function compileCheck(checking: Checking, check: Check): Promise<CompiledCheck> {
  const { job, setup, tables } = checking;
  const definition = definitionOf(check);
  const needs = new Needs();
  const columns = checkColumns(check);
  if (columns.length === 0 && definition.fields.some(({ kind }) => kind === "columns"))
    throw new CheckFault("The check names no column.", "Give it a column, or several as columns.");
  const typed = await tables.data.columns(columns);
  needs.add(tables.data, columns);
  const written = "where" in check ? check.where : undefined;
  const where = written === undefined ? null : bracketed(written);
  if (written !== undefined) await needs.addSql(tables, await vetCondition(job, written, tables.names));

  const compiled = (body: Body, own?: Selection): CompiledCheck => ({
    ...{ ...body, check, where, needs, confined: where !== null || "usersQuery" in definition },
    selection: (where === null ? own : undefined) ?? { type: "query", query: body.query, columns },
  });
  if ("usersQuery" in definition)
    return compiled(await usersSql(checking, definition.usersQuery(check), where, needs));
  if ("failsWhere" in definition)
    return compiled(rowsWhere(where, `(${await definition.failsWhere(check, lendTable(checking, needs))})`));
  const selection = ruleSelection(check, setup) as Selection;
  if (selection.type === "malformed") return compiled(malformed(checking, where), selection);
  if (selection.type === "repeated") return compiled(repeats(where, columns), selection);
  if (selection.type === "breaks" && selection.rule.kind === "pattern")
    await assertPattern(job, tables.data, selection.column, selection.rule.pattern);
  const table = { stored: DATA, columns: typed, malformed: null, totals: null };
  return compiled(rowsWhere(where, compileSelection(selection, table).condition), selection);
}

function rowsWhere(where: string | null, broken: string): Body {
  const condition = where === null ? broken : `${where}\n  AND ${broken}`;
  return { query: `SELECT * FROM data\nWHERE ${condition}`, count: { condition } };
}

/** The reader lists these rows in a table of its own, which confined SQL cannot reach. */
function malformed({ tables }: Checking, where: string | null): Body {
  if (where !== null)
    throw new CheckFault(
      "A malformed row's values cannot be relied on to pick it.",
      "Remove the check's where.",
    );
  const listedIn = (table: string): string => `${ROW_NUMBER} IN (SELECT ${ROW_NUMBER} FROM ${table})`;
  const list = tables.data.rows.malformed;
  return {
    query: rowsWhere(null, listedIn("malformed")).query,
    count: { condition: list === null ? "false" : listedIn(list) },
  };
}

function repeats(where: string | null, columns: string[]): Body {
  const key = columns.map(quoteName).join(", ");
  const complete = columns.map((name) => `${quoteName(name)} IS NOT NULL`);
  const rows = `FROM data\nWHERE ${joinConditions([...(where === null ? [] : [where]), ...complete], "AND")}`;
  // Hashes group faster than several columns do, and the few that repeat are confirmed on their values.
  const likely =
    columns.length > 1
      ? `AND hash(${key}) IN (SELECT hash(${key}) ${rows} GROUP BY 1 HAVING count(*) > 1)`
      : "";
  const copies = `SELECT count(*) ${rows} ${likely} GROUP BY ${key} HAVING count(*) > 1`;
  return {
    query: `SELECT * ${rows}\nQUALIFY count(*) OVER (PARTITION BY ${key}) > 1`,
    count: { query: `SELECT coalesce(sum(n), 0) FROM (${copies}) copies(n)` },
  };
}

async function usersSql(
  { job, tables }: Checking,
  written: string,
  where: string | null,
  needs: Needs,
): Promise<Body> {
  let vetted = await vetQuery(job, written, tables.names);
  let query = written.trim().replace(/[;\s]+$/, "");
  if (where !== null) {
    query = `WITH data AS (SELECT * FROM data WHERE ${where})\nSELECT * FROM ${bracketed(query)}`;
    vetted = await vetQuery(job, query, tables.names);
  }
  await needs.addSql(tables, vetted);
  return { query, count: { query: `SELECT count(*) FROM ${resultOf(query)}` } };
}

/** The rows of a vetted query. It stays a text, so that nothing in it can join the statement around it. */
export function resultOf(query: string): string {
  return `query(${quoteText(query)})`;
}
