import { AssayError } from "../../../src-shared/assay-error.ts";
import type { Report } from "../../../src-shared/schema/report.ts";
import type { Setup } from "../../../src-shared/schema/setup.ts";
import { filterSettings } from "../../../src-shared/segments/time-filters.ts";
import type { JobOptions } from "../db/job.ts";
import type { Dataset } from "./dataset.ts";

/**
 * Runs one side of a comparison, with the settings that choose and read rows; rules and segments play no part in one.
 * A column that they name and this side lacks is a change to report, and no fault of the setup.
 */
export async function runSide(dataset: Dataset, whole: Setup, job?: JobOptions): Promise<Report> {
  const { read, sample, values, scope, timeZone, drift } = whole;
  const setup: Setup = { read, sample, values, scope, timeZone, drift, ...filterSettings(whole) };
  if ((scope?.columns ?? read?.types) === undefined) return dataset.run(setup, job);

  const names = new Set((await dataset.preview(read, job)).columns.map(({ name }) => name));
  const types = Object.entries(read?.types ?? {}).filter(([name]) => names.has(name));
  const present = scope?.columns?.filter((name) => names.has(name)) ?? [];
  const fitted: Setup = {
    ...setup,
    read: read?.types ? { ...read, types: Object.fromEntries(types) } : read,
    scope: scope && { ...scope, columns: present.length > 0 ? present : undefined },
  };
  return narrowed(await dataset.run(fitted, job), scope?.columns);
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
