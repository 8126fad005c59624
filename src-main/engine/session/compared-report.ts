import { AssayError } from "../../../src-shared/assay-error.ts";
import type { Report } from "../../../src-shared/schema/report.ts";
import type { Setup } from "../../../src-shared/schema/setup.ts";
import type { JobOptions } from "../db/job.ts";
import type { Dataset } from "./dataset.ts";

/** Runs one side of a comparison. A chosen column that this side lacks is a change to report, and no fault of the setup. */
export async function runSide(dataset: Dataset, setup: Setup, job?: JobOptions): Promise<Report> {
  const chosen = setup.scope?.columns;
  if (chosen === undefined) return dataset.run(setup, job);
  const { columns } = await dataset.preview(setup.read, job);
  const present = chosen.filter((name) => columns.some((column) => column.name === name));
  const scope = { ...setup.scope, columns: present.length > 0 ? present : undefined };
  return narrowed(await dataset.run({ ...setup, scope }, job), chosen);
}

/** A report's chosen columns alone, for comparing. */
export function narrowed(report: Report, chosen: string[] | undefined): Report {
  if (chosen === undefined) return report;
  const { setup, columns } = report;
  return {
    ...report,
    setup: { ...setup, scope: { ...setup.scope, columns: chosen } },
    columns: columns.filter(({ name }) => chosen.includes(name)),
  };
}

/** A mistyped name would otherwise pass as no drift. */
export function assertInEither(names: string[], reports: Report[]): void {
  const known = new Set(reports.flatMap(({ columns }) => columns.map(({ name }) => name)));
  const unknown = names.find((name) => !known.has(name));
  if (unknown !== undefined) {
    throw new AssayError("bad-setup", `Neither side has a column named ${unknown}. Check the name.`);
  }
}
