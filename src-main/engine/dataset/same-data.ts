import { isDeepStrictEqual } from "node:util";
import type { Report } from "../../../src-shared/schema/report.ts";
import type { SourceDescription } from "../../../src-shared/schema/source.ts";
import type { JobOptions } from "../db/job.ts";
import type { Dataset } from "./dataset.ts";

/** What any version of Assay measures alike on the same rows, as a saved file would hold it. */
function figuresOf({ run, columns, segments, intervals, intervalTotals }: Report): unknown {
  const figures = [
    [run.totalRows, run.evaluatedRows],
    columns.map(({ name, type, missing, distinct, min, max, mean, sd, top, distribution }) => [
      ...[name, type, missing, distinct, min, max, mean, sd, top, distribution],
    ]),
    segments.map(({ totalRows, evaluatedRows, missingRate }) => [totalRows, evaluatedRows, missingRate]),
    [...intervals, ...intervalTotals].map(({ rows, histogram }) => [rows, histogram]),
  ];
  return JSON.parse(JSON.stringify(figures));
}

/**
 * Whether a dataset is what a saved report measured. Moving or copying a file changes its fingerprint,
 * so one of the same size is measured again, and must give the report's figures and the rows of its findings.
 */
export async function holdsDataOf(
  dataset: Dataset,
  now: SourceDescription,
  saved: Report,
  job: JobOptions,
): Promise<boolean> {
  const sizesOf = ({ files }: SourceDescription): number[] => files.map(({ bytes }) => bytes);
  if (now.fingerprint === saved.source.fingerprint) return true;
  if (!isDeepStrictEqual(sizesOf(now), sizesOf(saved.source))) return false;

  const { setup } = saved;
  if ((await dataset.plan(setup, job)).problems.length > 0) return false;
  const again = await dataset.run(setup, job);
  if (!isDeepStrictEqual(figuresOf(again), figuresOf(saved))) return false;
  const recounted = new Map(again.findings.map(({ id, rows }) => [id, rows]));
  // Another version may group or judge its findings otherwise, so the rows of one that differs are counted.
  for (const { id, rows, selection } of saved.findings) {
    if (rows === 0 || recounted.get(id) === rows) continue;
    const view = await dataset.openRows(
      { setup, fingerprint: now.fingerprint, selection, allowRead: true },
      job,
    );
    await dataset.closeRows(view.id);
    if (view.total !== rows) return false;
  }
  return true;
}
