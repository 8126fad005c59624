import { closest } from "fastest-levenshtein";
import { SCHEMA_TYPES } from "../../../src-shared/checks/types/schema.ts";
import type { Check } from "../../../src-shared/schema/checks.ts";
import type { SetupProblem } from "../../../src-shared/schema/read-plan.ts";
import { categorySchema, type TypedColumn } from "../../../src-shared/schema/scalar.ts";
import { fromDatabase } from "../db/database-error.ts";
import type { Job } from "../db/job.ts";
import { quoteText } from "../db/quote.ts";
import { isInstant, isWholeNumber } from "../db/types.ts";

const NARROWER: Record<string, (column: TypedColumn) => boolean> = {
  any: () => true,
  integer: ({ type }) => isWholeNumber(type),
  decimal: ({ category }) => category === "number",
  date: ({ type }) => type === "DATE",
  datetime: ({ type }) => isInstant(type) && type !== "DATE",
};

function isOwnName(name: string): boolean {
  return Object.hasOwn(NARROWER, name) || categorySchema.safeParse(name).success;
}

/** DuckDB's usual name for the type that it knows by this one; null when it knows none. The name stays a text. */
function duckdbType(job: Job, name: string): Promise<string | null> {
  return job
    .one<{ type: string }>(`SELECT typeof(from_json('null', ${quoteText(JSON.stringify(name))})) AS type`)
    .then(
      ({ type }) => type,
      (error: unknown) => {
        fromDatabase(error);
        return null;
      },
    );
}

export async function hasType(job: Job, column: TypedColumn, wanted: string): Promise<boolean> {
  const name = wanted.toLowerCase();
  if (isOwnName(name)) return name === column.category || NARROWER[name]?.(column) === true;
  return name === column.type.toLowerCase() || (await duckdbType(job, wanted)) === column.type;
}

/** A type that does not exist is a fault of the setup, and says nothing against the data. */
export async function schemaProblems(job: Job, checks: readonly Check[]): Promise<SetupProblem[]> {
  const problems: SetupProblem[] = [];
  for (const [index, check] of checks.entries()) {
    for (const [column, name] of Object.entries(check.type === "schema" ? check.columns : {})) {
      if (isOwnName(name.toLowerCase()) || (await duckdbType(job, name)) !== null) continue;
      const message = `The check ${check.name} asks that ${column} be "${name}", which is no type. Did you mean "${closest(name.toLowerCase(), SCHEMA_TYPES)}"?`;
      problems.push({ field: `checks.${index}`, message });
    }
  }
  return problems;
}
