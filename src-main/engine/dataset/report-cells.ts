import { AssayError } from "../../../src-shared/assay-error.ts";
import { cellsRequest } from "../../../src-shared/cells/cells-request.ts";
import type { CellsRequest } from "../../../src-shared/schema/cells.ts";
import type { Setup } from "../../../src-shared/schema/setup.ts";
import type { JobOptions } from "../db/job.ts";
import type { Dataset } from "./dataset.ts";

/** Runs the report and the setup's checks, and gives the request for the cells that they blame, with what it leaves out. */
export async function runForCells(
  dataset: Dataset,
  setup: Setup,
  missing: boolean | undefined,
  job: JobOptions,
): Promise<{ request: CellsRequest; caveats: string[] }> {
  const report = await dataset.run({ ...setup, values: undefined }, job);
  // Column intent needs no run of its own, since the report has its findings.
  const checks = setup.checks?.length ? await dataset.check(setup, job) : undefined;
  if (checks && checks.source.fingerprint !== report.source.fingerprint)
    throw new AssayError("source-changed", `${report.source.name} changed while it was read. Run again.`);
  const request = { ...cellsRequest(report, { checks, missing }), allowRead: true };
  const isRule = (name: string): boolean => checks?.results.some((result) => result.name === name) ?? false;
  const untold = request.others.filter(({ severity, finding }) => severity === "problem" || isRule(finding));
  return {
    request,
    caveats: [
      ...(report.run.precision === "sampled"
        ? [`These cells come from a ${request.measuredOn}; there may be more.`]
        : []),
      ...untold.map(({ finding, summary }) => `Not listed cell by cell: ${finding}. ${summary}`),
    ],
  };
}
