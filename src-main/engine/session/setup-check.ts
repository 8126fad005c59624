import type { Preview, SetupProblem } from "../../../src-shared/schema/read-plan.ts";
import type { Setup } from "../../../src-shared/schema/setup.ts";
import { listed } from "../../../src-shared/wording/numbers.ts";
import type { Job } from "../db/job.ts";
import type { TableColumn } from "../rows/table.ts";
import type { Source } from "../sources/source.ts";

/** What a setup is checked against. None of it reads more than opening the source did. */
export interface SetupCheck {
  job: Job;
  source: Source;
  setup: Setup;
  /** A column with its provisional type. */
  typed(name: string): Promise<TableColumn | undefined>;
  preview(): Promise<Preview>;
  /** The rows in scope, where an earlier read found them. */
  rowsInScope: number | undefined;
}

export function problemIf(broken: boolean, field: string, message: string): SetupProblem[] {
  return broken ? [{ field, message }] : [];
}

export function unknownColumns(
  { source }: Pick<SetupCheck, "source">,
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
