import { checkColumns } from "../../../src-shared/checks/check-types.ts";
import type { Check, CheckOf } from "../../../src-shared/schema/checks.ts";
import type { Selection } from "../../../src-shared/schema/selection.ts";
import type { Setup } from "../../../src-shared/schema/setup.ts";
import type { Job } from "../db/job.ts";
import { joinConditions, quoteName, quoteText } from "../db/sql.ts";
import { compileSelection } from "../rows/compile-selection.ts";
import { assertPattern } from "./assert-pattern.ts";
import { CheckFault } from "./check-fault.ts";
import { DATA, type CheckedTables } from "./checked-tables.ts";
import { Needs } from "./confinement.ts";
import { ruleSelection } from "./rule-selection.ts";
import { bracketed, vetCondition, vetQuery } from "./vet-sql.ts";

export type CountingCheck = Exclude<Check, { type: "schema" | "row_count" | "freshness" }>;

export interface Checking {
  job: Job;
  setup: Setup;
  tables: CheckedTables;
}

/** A check that counts rows, as SQL over `data` and the named tables. */
export interface CompiledCheck {
  check: CountingCheck;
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

export async function compileCheck(checking: Checking, check: CountingCheck): Promise<CompiledCheck> {
  const { job, setup, tables } = checking;
  const needs = new Needs();
  const columns = checkColumns(check);
  if (columns.length === 0 && check.type !== "custom_sql")
    throw new CheckFault("The check names no column.", "Give it a column, or several as columns.");
  const typed = await tables.data.columns(columns);
  needs.add(tables.data, columns);
  const where = check.where === undefined ? null : bracketed(check.where);
  if (check.where !== undefined)
    await needs.addSql(tables, await vetCondition(job, check.where, tables.names));
  if (check.type === "pattern") await assertPattern(job, tables.data, check);

  const compiled = (body: Body, own?: Selection): CompiledCheck => ({
    ...{ ...body, check, where, needs, confined: where !== null || check.type === "custom_sql" },
    selection: (where === null ? own : undefined) ?? { type: "query", query: body.query, columns },
  });
  if (check.type === "custom_sql") return compiled(await customSql(checking, check, where, needs));
  if (check.type === "relationships") return compiled(rowsWhere(where, await orphaned(tables, check, needs)));
  const selection = ruleSelection(check, setup);
  if (check.type === "unique") return compiled(repeats(where, columns), selection);
  const { condition } = compileSelection(selection, {
    stored: DATA,
    columns: typed,
    malformed: null,
    totals: null,
  });
  return compiled(rowsWhere(where, condition), selection);
}

function rowsWhere(where: string | null, broken: string): Body {
  const condition = where === null ? broken : `${where}\n  AND ${broken}`;
  return { query: `SELECT * FROM data\nWHERE ${condition}`, count: { condition } };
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

async function orphaned(
  tables: CheckedTables,
  check: CheckOf<"relationships">,
  needs: Needs,
): Promise<string> {
  const parent = await tables.get(check.to);
  const [from, to] = [await tables.data.column(check.column), await parent.column(check.toColumn)];
  if (parent.rows.count === 0)
    throw new CheckFault(
      `The table ${parent.name} has no rows.`,
      "Check the load that writes it.",
      "skipped",
    );
  needs.add(parent, [to.name]);
  const alike =
    from.type === to.type || (from.category === to.category && ["number", "time"].includes(to.category));
  const [value, other] = [from, to].map(({ name }) => `${quoteName(name)}${alike ? "" : "::VARCHAR"}`) as [
    string,
    string,
  ];
  return `${value} IS NOT NULL AND ${value} NOT IN (SELECT ${other} FROM ${quoteName(parent.name)} WHERE ${other} IS NOT NULL)`;
}

async function customSql(
  { job, tables }: Checking,
  check: CheckOf<"custom_sql">,
  where: string | null,
  needs: Needs,
): Promise<Body> {
  let vetted = await vetQuery(job, check.query, tables.names);
  let query = check.query.trim().replace(/[;\s]+$/, "");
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
