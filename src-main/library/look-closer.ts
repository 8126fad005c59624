import { AssayError } from "../../src-shared/assay-error.ts";
import type { CheckResult } from "../../src-shared/schema/check-results.ts";
import type { Concentration } from "../../src-shared/schema/concentration.ts";
import type { Finding } from "../../src-shared/schema/finding.ts";
import type { LimitedQuery, ValueList } from "../../src-shared/schema/value-list.ts";
import { onEveryRow } from "../engine/table/scope.ts";
import type { Options, Source } from "./options.ts";
import { onSource } from "./with-source.ts";

export type ValuesOptions = Omit<Options, "noValues"> & LimitedQuery;

function refuseNoValues(options: Options): void {
  if (options.noValues)
    throw new AssayError("bad-request", "This result is made of values. Remove noValues.");
}

/** Every value of `options.column` with its count, and the groups of like spellings. */
export async function values(source: Source, given: ValuesOptions): Promise<ValueList> {
  const { limitedQuerySchema } = await import("../../src-shared/schema/value-list.ts");
  const query = limitedQuerySchema.safeParse(given);
  if (!query.success) {
    const faults = query.error.issues.map(
      ({ path, message }) => `${path.join(".") || "options"}: ${message}.`,
    );
    throw new AssayError("bad-request", faults.join(" "));
  }
  const { column, search, sort, reverse, groups, limit, ...options } = given;
  refuseNoValues(options);
  return onSource(source, options, async (dataset, setup, job) =>
    (await dataset.values()).list(await dataset.run(setup, job), query.data, job),
  );
}

/** Where most rows of a finding or a check's result sit, on a table of any size. Give the options that found it. */
export async function where(
  source: Source,
  subject: Finding | CheckResult,
  options: Omit<Options, "noValues"> = {},
): Promise<Concentration[]> {
  refuseNoValues(options);
  const { selectionSchema } = await import("../../src-shared/schema/selection.ts");
  const selection = selectionSchema
    .nullable()
    .safeParse((subject as Partial<Finding> | undefined)?.selection);
  if (!selection.success)
    throw new AssayError("bad-request", "Give one of a report's findings, or one of the results of check().");
  const { found } = await onSource(source, options, async (dataset, given, job) => {
    const setup = "config" in subject ? onEveryRow(given) : given;
    const { source: opened } = await dataset.preview(setup.read, job);
    const request = { setup, fingerprint: opened.fingerprint, allowRead: true };
    const wanted = selection.data ?? { type: "none" };
    return { source: opened, found: await dataset.concentrations({ ...request, selection: wanted }, job) };
  });
  return found ?? [];
}
