import type { Setup } from "../../../src-shared/schema/setup.ts";
import type { Grain } from "../../../src-shared/schema/time-setup.ts";
import { grainColumn, mostSegments } from "../../../src-shared/segments/time-setup.ts";
import type { Job } from "../db/job.ts";
import { typeColumn } from "../measure/frequencies.ts";
import { findColumn, type TableColumn } from "../rows/table.ts";
import type { OpenedSource } from "../session/opened-source.ts";
import { rowsInScope, type RowsRead } from "../session/read-rows.ts";
import { activeFilters, filesInScope } from "../session/scope.ts";
import type { Source } from "../sources/source.ts";
import type { SegmentCounts } from "./count-segments.ts";
import { countSource, serves } from "./source-counts.ts";

/** Files and chunks need no count where footers, or the number of rows in scope, already tell. */
export function evidentCounts(
  { description }: Source,
  setup: Setup,
  { total, totals }: Pick<RowsRead, "total" | "totals">,
): SegmentCounts | undefined {
  const { grain, scope } = setup;
  const files = filesInScope(setup, description) ?? [...description.files.keys()];
  const count = (rows: number, first: number = 1): { rows: number; first: number; last: number } => ({
    rows,
    first,
    last: first + rows - 1,
  });
  if (grain === "file" && files.length === 1 && total !== null)
    return new Map([[files[0] ?? 0, count(total)]]);
  if (grain === undefined || total === null || activeFilters(setup).length > 0) return undefined;
  if (grain === "file") {
    if (scope?.rows || files.some((file) => description.files[file]?.rows === null)) return undefined;
    return new Map(files.map((file) => [file, count(description.files[file]?.rows ?? 0)]));
  }
  // A totals row that was set aside leaves a hole in the row numbers, unless it is the very last.
  if (!("chunk" in grain) || (totals !== null && files.length > 1)) return undefined;
  const from = scope?.rows?.from ?? 1;
  const counts: SegmentCounts = new Map();
  for (let first = from; first < from + total && counts.size <= mostSegments(1);) {
    const chunk = Math.floor((first - 1) / grain.chunk);
    const next = Math.min((chunk + 1) * grain.chunk + 1, from + total);
    counts.set(chunk, count(next - first, first));
    first = next;
  }
  return counts;
}

/** Whether the exact totals of these rows' segments take another read. The plan and the run both ask. */
export function needsCount(source: Source, setup: Setup, grain: Grain, rows: RowsRead): boolean {
  return (
    rows.precision === "sampled" &&
    !evidentCounts(source, setup, rows) &&
    !serves(rows.sourceCounts, grain, setup)
  );
}

/** The plan's "count of the grain's column". Its counts are kept with the sample. */
export async function countAgain(
  job: Job,
  opened: OpenedSource,
  setup: Setup,
  rows: RowsRead,
): Promise<void> {
  const { source } = opened;
  await opened.assertUnchanged();
  job.startStage("Counting the segments", true);
  const files = filesInScope(setup, source.description);
  const found = await source.read(job, { files, limit: setup.scope?.rows?.to });
  try {
    // The sample's values may all fit a type that some other row does not.
    const name = grainColumn(setup.grain) ?? "";
    const readings = new Map([...rows.readings].filter(([other]) => other !== name));
    const whole = { stored: found.relation, readOptions: rows.readOptions, read: rows.read, readings };
    const typed = (column: string): Promise<TableColumn> =>
      typeColumn(job, whole, findColumn(found.columns, column));
    const { relation } = await rowsInScope(found.relation, setup, typed);
    const before = rows.readings.get(name);
    const counted = { sourceCounts: structuredClone(rows.sourceCounts), tables: rows.tables };
    await countSource(job, { relation, typed, columns: rows.chosen.length }, setup, counted);
    await opened.assertUnchanged();
    rows.sourceCounts = counted.sourceCounts;
    const reading = readings.get(name);
    if (reading && (reading.type !== before?.type || reading.format !== before.format))
      rows.readings.set(name, reading);
  } finally {
    await job.drop(found.tables);
  }
}
