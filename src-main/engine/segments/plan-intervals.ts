import type { Interval } from "../../../src-shared/schema/segments.ts";
import type { Setup } from "../../../src-shared/schema/setup.ts";
import {
  endColumn,
  grainColumn,
  grainWindow,
  intervalPairs,
  mostSegments,
} from "../../../src-shared/segments/time-setup.ts";
import type { Job } from "../db/job.ts";
import type { TableColumn } from "../sql/typed-rows.ts";
import type { RunPlanning } from "../table/plan-run.ts";
import type { Table } from "../table/table.ts";
import { tooManySegments } from "./count-segments.ts";
import { assertTimes, byWindow, inOrder } from "./cutter.ts";
import { measureInterval } from "./measure-interval.ts";
import { readableColumn, type Segmented } from "./plan-segments.ts";

/** An interval over all the rows, and over each segment. */
export interface MeasuredInterval {
  total: Interval;
  each: Interval[];
}

/** Adds a pass for each of the setup's intervals. */
export function planIntervals(
  { setup, passes, table, onFiles }: RunPlanning,
  segmented: (() => Segmented) | undefined,
): () => MeasuredInterval[] {
  const columns = grainColumn(setup.grain) === undefined ? 2 : 3;
  const measured = intervalPairs(setup).map((names) =>
    passes.add(
      "Measuring intervals",
      onFiles(
        `Measure ${names[0]} to ${names[1]}`,
        "Only its two ends and the grain's column are read.",
        columns,
      ),
      (job) => job.scoped((measuring) => measurePair(measuring, setup, table(), names, segmented?.())),
    ),
  );
  return () => measured.map((interval) => interval());
}

async function measurePair(
  job: Job,
  setup: Setup,
  table: Table,
  names: [string, string],
  segmented: Segmented | undefined,
): Promise<MeasuredInterval> {
  const { windowBy = "grain" } = setup;
  const window = grainWindow(setup.grain);
  const times = async (name: string): Promise<TableColumn> =>
    assertTimes(await readableColumn(job, table, endColumn(setup, name), "intervals"), setup, "intervals");
  const [start, end] = [await times(names[0]), await times(names[1])];
  const own = window && windowBy !== "grain" ? { window, column: { start, end }[windowBy] } : undefined;
  const cutter = own ? byWindow(own.window, setup, own.column) : segmented?.cutter;
  const { total, bySegment } = await measureInterval(job, table.counter(job), setup, {
    names,
    columns: [start, end],
    cutter,
  });
  if (own && bySegment.size > mostSegments(1)) throw tooManySegments({ ...own, column: own.column.name }, 1);
  const each =
    cutter &&
    inOrder(cutter, bySegment.keys()).map((key) => {
      const { label, selection } = (own ? undefined : segmented?.segments.get(key)) ?? cutter.describe(key);
      return { ...(bySegment.get(key) ?? total), segment: label, selection };
    });
  return { total, each: each ?? [total] };
}
