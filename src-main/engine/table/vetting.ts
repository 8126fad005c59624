import { AssayError } from "../../../src-shared/assay-error.ts";
import type { SetupProblem } from "../../../src-shared/schema/read-plan.ts";
import type { TypedColumn } from "../../../src-shared/schema/scalar.ts";
import { listed } from "../../../src-shared/wording/numbers.ts";
import type { Job } from "../db/job.ts";
import type { TableColumn } from "../sql/typed-rows.ts";
import type { ColumnNotation } from "../values/text-reading.ts";
import { timeNotationsOf } from "../values/time-notations.ts";
import type { RowsOrder } from "./plan-rows.ts";

/** What a setup is held against before it runs. None of it reads more than opening the source did. */
export interface Vetting extends Pick<RowsOrder, "opened" | "setup" | "rowsInScope"> {
  job: Job;
}

export function refuse(problems: SetupProblem[]): void {
  if (problems.length > 0)
    throw new AssayError("bad-setup", [...new Set(problems.map(({ message }) => message))].join(" "));
}

/** DuckDB reads a condition's bounds only when it has a value to compare with them. */
export async function tryCondition(
  job: Job,
  condition: string,
  { category, type }: TypedColumn,
): Promise<void> {
  await job.one(
    `SELECT ${condition} FROM (SELECT TRY_CAST('${category === "number" ? "0" : "2000-01-01 00:00:00"}' AS ${type}) AS value)`,
  );
}

/** A column to try bounds on. First rows cannot show which notation the rest settle on, so that is left to the run. */
export async function provisional({ job, opened }: Vetting, name: string): Promise<TableColumn | undefined> {
  const column = (await opened.settled(job, name)) ?? (await opened.typed(job, name));
  const notation = {
    decimal: ".",
    times: timeNotationsOf("2000-01-01 00:00"),
    rivalOrders: [],
    mostly: null,
  } satisfies ColumnNotation;
  return column && { ...column, notation };
}

export function problemIf(broken: boolean, field: string, message: string): SetupProblem[] {
  return broken ? [{ field, message }] : [];
}

export function unknownColumns(
  { opened: { source } }: Pick<Vetting, "opened">,
  field: string,
  names: readonly string[],
): SetupProblem[] {
  // A JSON key may first appear after the records that opening looked at.
  if (source.description.read.format === "json") return [];
  const known = source.columns.map(({ name }) => name);
  return names
    .filter((name) => !known.includes(name))
    .map((name) => {
      const near = known.find((other) => other.toLowerCase() === name.trim().toLowerCase());
      const hint = near === undefined ? `The columns are ${listed(known, 12)}.` : `Did you mean "${near}"?`;
      return { field, message: `There is no column named "${name}". ${hint}` };
    });
}
