import { maxAgeSeconds } from "../../../src-shared/checks/check-types.ts";
import type { CheckResult } from "../../../src-shared/schema/check-results.ts";
import type { CheckOf } from "../../../src-shared/schema/checks.ts";
import type { TypedColumn } from "../../../src-shared/schema/scalar.ts";
import { quoteName } from "../db/sql.ts";
import { isInstant, isWholeNumber } from "../db/types.ts";
import { isFinite } from "../rows/value-condition.ts";
import { timeSql } from "../segments/time-sql.ts";
import { CheckFault } from "./check-fault.ts";
import { DATA } from "./checked-tables.ts";
import type { Checking } from "./compile-check.ts";

/** What a check that counts no rows found. */
export type Observation = Pick<CheckResult, "state"> &
  Partial<Pick<CheckResult, "observed" | "detail" | "query" | "tables">>;

const NARROWER_TYPES: Record<string, (column: TypedColumn) => boolean> = {
  any: () => true,
  integer: ({ type }) => isWholeNumber(type),
  decimal: ({ category }) => category === "number",
  date: ({ type }) => type === "DATE",
  datetime: ({ type }) => isInstant(type) && type !== "DATE",
};

function stateOf(holds: boolean): "passed" | "failed" {
  return holds ? "passed" : "failed";
}

export function observeRowCount({ tables }: Checking, check: CheckOf<"row_count">): Observation {
  const { min = 0, max = Infinity } = check;
  if ((check.min ?? check.max) === undefined)
    throw new CheckFault("The row count has no bound.", "Give it a min, a max or both.");
  if (min > max) throw new CheckFault("The row count has its minimum above its maximum.", "Swap them.");
  const observed = tables.data.rows.count;
  return {
    state: stateOf(observed >= min && observed <= max),
    observed,
    query: "SELECT count(*) FROM data",
    tables: [DATA],
  };
}

export async function observeFreshness(
  { job, setup, tables }: Checking,
  check: CheckOf<"freshness">,
): Promise<Observation> {
  const column = await tables.data.column(check.column);
  const name = quoteName(column.name);
  const source = { column: column.name, format: setup.textAsTime?.[column.name], zone: setup.timeZone };
  const readable = isInstant(column.type) || source.format !== undefined;
  const { present, newest } = await job.one<{ present: number; newest: number | null }>(
    `SELECT count(*) AS present, ${readable ? `max(${timeSql(source, column).micros}) / 1000` : "NULL"} AS newest
     FROM ${await tables.data.relation(new Set([column.name]))}
     WHERE ${isFinite(name, column)}`,
  );
  const shown = { query: `SELECT max(${name}) FROM data`, tables: [DATA] };
  if (present === 0) return { ...shown, state: "failed", detail: `${column.name} has no value.` };
  if (newest === null)
    throw new CheckFault(
      `"${column.name}" holds no dates or times.`,
      "Choose another column, or give its format under textAsTime.",
    );
  const observed = Math.round(Date.now() - newest) / 1000;
  const detail = `The newest value is ${new Date(newest).toISOString().replace(".000", "")}.`;
  return { ...shown, state: stateOf(observed <= maxAgeSeconds(check.maxAge)), observed, detail };
}

export async function observeSchema(
  { job, tables: { data } }: Checking,
  check: CheckOf<"schema">,
): Promise<Observation> {
  const differences: string[] = [];
  await data.columns(data.names.filter((name) => Object.hasOwn(check.columns, name)));
  for (const [name, wanted] of Object.entries(check.columns)) {
    if (!data.names.includes(name)) {
      differences.push(`${name} is missing.`);
      continue;
    }
    const column = await data.column(name);
    if (hasType(column, wanted.toLowerCase())) continue;
    // A text file says nothing of the type of a column with no value.
    const untyped =
      column.reading !== null &&
      (
        await job.all(
          `SELECT 1 FROM ${await data.relation(new Set([name]))} WHERE ${quoteName(name)} IS NOT NULL LIMIT 1`,
        )
      ).length === 0;
    if (!untyped) differences.push(`${name} is ${column.category} (${column.type}), not ${wanted}.`);
  }
  const extra = check.allowExtra ? [] : data.names.filter((name) => !Object.hasOwn(check.columns, name));
  differences.push(...extra.map((name) => `${name} is not declared.`));
  return {
    state: stateOf(differences.length === 0),
    observed: differences.length,
    detail: differences.join(" ") || null,
  };
}

function hasType(column: TypedColumn, wanted: string): boolean {
  if (wanted === column.category || wanted === column.type.toLowerCase()) return true;
  return Object.hasOwn(NARROWER_TYPES, wanted) && NARROWER_TYPES[wanted]?.(column) === true;
}
