import type { Coverage, Report } from "../../../src-shared/schema/report.ts";
import type { ColumnTrend, Segment, TimeReport } from "../../../src-shared/schema/segments.ts";
import type { Setup } from "../../../src-shared/schema/setup.ts";
import type { Grain } from "../../../src-shared/schema/time-setup.ts";
import {
  endColumn,
  grainWindow,
  idleRoles,
  intervalPairs,
  mostSegments,
  ROLE_TITLES,
  timeSource,
} from "../../../src-shared/segments/time-setup.ts";
import { reachText } from "../../../src-shared/segments/wording.ts";
import type { Job } from "../db/job.ts";
import { typeColumn } from "../measure/frequencies.ts";
import { findColumn, valueSql, type TableColumn } from "../rows/table.ts";
import type { OpenedSource } from "../session/opened-source.ts";
import type { RowsRead } from "../session/read-rows.ts";
import { RefusedSetting } from "../session/refused-setting.ts";
import { filesInScope } from "../session/scope.ts";
import type { Source } from "../sources/source.ts";
import { ColumnTrends } from "./column-trends.ts";
import { countSegments, tooManySegments } from "./count-segments.ts";
import { assertTimes, byWindow, cutterFor, inOrder, type Cutter, type SegmentKey } from "./cutter.ts";
import { listSegments } from "./list-segments.ts";
import { measureInterval } from "./measure-interval.ts";
import { countAgain, evidentCounts, needsCount } from "./segment-totals.ts";
import { keptCounts } from "./source-counts.ts";

export interface TimeRun {
  job: Job;
  opened: OpenedSource;
  setup: Setup;
  rows: RowsRead;
}

interface Cut {
  cutter: Cutter;
  /** A relation of each row's `place`, in the rows' order. */
  places: string;
  segments: Map<SegmentKey, Segment>;
}

/** The report that `reportOn` makes, with segments and intervals. Comparing segments and finding gaps come after. */
export async function reportOverTime(
  run: TimeRun,
  reportOn: (rows: RowsRead) => Promise<Report>,
): Promise<Report> {
  const { job, opened, setup, rows } = run;
  const tables: string[] = [];
  try {
    const cut = setup.grain && (await cutRows(run, setup.grain, tables));
    const measuring = cut && (await ColumnTrends.start(job, rows, cut, [...cut.segments.keys()], tables));
    const report = await reportOn({ ...rows, group: measuring?.group });
    const trends = report.columns.flatMap(({ name }) => measuring?.found.get(name) ?? []);
    const segments = withMissingRates([...(cut?.segments.values() ?? [])], trends);
    const intervals = await measureIntervals(run, cut);
    const column = grainWindow(setup.grain) && cut?.cutter.column;
    return {
      ...report,
      run: { ...report.run, seconds: (Date.now() - Date.parse(report.run.startedAt)) / 1000 },
      coverage: { ...report.coverage, limits: [...report.coverage.limits, ...limitsOf(setup, segments)] },
      grain: cut
        ? { time: column ? timeSource(setup, column.name) : null, reach: reachOf(opened.source, setup) }
        : null,
      ...{ segments, trends, ...intervals },
    };
  } finally {
    await job.drop(tables);
  }
}

function typed({ job, rows }: TimeRun, name: string, field: string): Promise<TableColumn> {
  const reason = rows.unreadable.get(name);
  if (reason !== undefined)
    throw new RefusedSetting(field, `"${name}" could not be read (${reason}). Choose another column.`);
  return typeColumn(job, rows, findColumn(rows.columns, name));
}

async function cutRows(run: TimeRun, grain: Grain, tables: string[]): Promise<Cut> {
  const { job, opened, setup, rows } = run;
  const { source } = opened;
  if (needsCount(source, setup, grain, rows)) await countAgain(job, opened, setup, rows);
  job.startStage("Counting the segments", !rows.inMemory);
  const cutter = await cutterFor(grain, setup, (name) => typed(run, name, "grain"), source.description.files);
  const most = mostSegments(rows.chosen.length);
  let places = `(SELECT ${cutter.place(valueSql)} AS place FROM ${rows.stored})`;
  if (!rows.inMemory && cutter.column) {
    // One read of the grain's column serves the count and every column's split.
    const table = job.database.newName("places");
    tables.push(table);
    await job.run(`CREATE TABLE ${table} AS FROM ${places}`);
    places = table;
  }
  const evaluated = await countSegments(job, places, { ...cutter, place: () => "place" }, most);
  const sampled = rows.precision === "sampled";
  const ofSource =
    sampled &&
    (evidentCounts(source, setup, rows) ??
      (await keptCounts(job, rows.sourceCounts, { grain, setup, cutter, most })));
  const totals = new Map(ofSource || evaluated);
  // A file with no rows is worth seeing.
  if (grain === "file" && !setup.scope?.rows) {
    for (const file of filesInScope(setup, source.description) ?? source.description.files.keys())
      if (!totals.has(file)) totals.set(file, { rows: 0, first: 0, last: 0 });
  }
  if (totals.size > most) throw tooManySegments(grain, rows.chosen.length);
  return { cutter, places, segments: listSegments(setup, cutter, totals, sampled ? evaluated : null) };
}

function withMissingRates(segments: Segment[], trends: ColumnTrend[]): Segment[] {
  return segments.map((segment, position) => {
    const cells = segment.evaluatedRows * trends.length;
    const missing = trends.reduce((sum, trend) => sum + (trend.missing?.[position] ?? 0), 0);
    return { ...segment, missingRate: cells === 0 ? null : missing / cells };
  });
}

async function measureIntervals(
  run: TimeRun,
  cut: Cut | undefined,
): Promise<Pick<TimeReport, "intervals" | "intervalTotals">> {
  const { job, setup, rows } = run;
  const { windowBy = "grain" } = setup;
  const window = grainWindow(setup.grain);
  const times = async (name: string): Promise<TableColumn> =>
    assertTimes(await typed(run, endColumn(setup, name), "intervals"), setup, "intervals");
  const measured = [];
  for (const names of intervalPairs(setup)) {
    job.startStage("Measuring intervals", !rows.inMemory);
    const [start, end] = [await times(names[0]), await times(names[1])];
    const own = window && windowBy !== "grain" ? { window, column: { start, end }[windowBy] } : undefined;
    const cutter = own ? byWindow(own.window, setup, own.column) : cut?.cutter;
    const { total, bySegment } = await measureInterval(job, rows, setup, {
      names,
      columns: [start, end],
      cutter,
    });
    if (own && bySegment.size > mostSegments(1))
      throw tooManySegments({ ...own, column: own.column.name }, 1);
    const each =
      cutter &&
      inOrder(cutter, bySegment.keys()).map((key) => {
        const { label, selection } = (own ? undefined : cut?.segments.get(key)) ?? cutter.describe(key);
        return { ...(bySegment.get(key) ?? total), segment: label, selection };
      });
    measured.push({ total, each: each ?? [total] });
  }
  return {
    intervals: measured.flatMap(({ each }) => each),
    intervalTotals: measured.map(({ total }) => total),
  };
}

function reachOf({ description }: Source, setup: Setup): NonNullable<TimeReport["grain"]>["reach"] {
  const files = filesInScope(setup, description) ?? [...description.files.keys()];
  if ((files.at(-1) ?? 0) - (files[0] ?? 0) >= files.length) return "pieces";
  return files.length < description.files.length || setup.scope?.rows ? "stretch" : "whole";
}

function limitsOf(setup: Setup, segments: Segment[]): Coverage["limits"] {
  const reach = reachText(segments);
  return [
    ...(reach === null ? [] : [{ subject: "Thin segments", reason: reach }]),
    ...idleRoles(setup).map((role) => ({
      subject: `The role ${ROLE_TITLES[role]}`,
      reason: "it is in no interval, so nothing was measured with it",
    })),
  ];
}
