import type { Setup } from "../../../src-shared/schema/setup.ts";
import type { Grain } from "../../../src-shared/schema/time-setup.ts";
import { grainWindow, mostSegments, timeSource } from "../../../src-shared/segments/time-setup.ts";
import type { Job } from "../db/job.ts";
import { quoteName } from "../db/sql.ts";
import type { TableColumn } from "../rows/table.ts";
import { canonical } from "../session/setup-keys.ts";
import { countSegments, sumInto, tooManySegments, type SegmentCounts } from "./count-segments.ts";
import { cutterFor, type Cutter } from "./cutter.ts";

const MOST_KEPT_TEXTS = 500_000;
const MOST_DAYS_IN_WINDOW = 31;
const TEXT_ROWS = '"#rows"';

/** Counts over all the rows that a sample was drawn from. They are kept with it, to serve later grains. */
export interface SourceCounts {
  bySegment: Map<string, SegmentCounts>;
  /** By column, a table of its stored texts and their counts, from which any format can be counted. */
  texts: Map<string, string>;
}

/** Weeks and months are counted by day, which then sums into either. */
function countedAs(grain: Grain): Grain {
  return typeof grain === "object" && "window" in grain && grain.window !== "hour"
    ? { ...grain, window: "day" }
    : grain;
}

function keyOf(grain: Grain, setup: Setup): string {
  const time = typeof grain === "object" && "window" in grain ? timeSource(setup, grain.column) : undefined;
  return canonical({ grain, time });
}

function kept({ bySegment }: SourceCounts, grain: Grain, setup: Setup): SegmentCounts | undefined {
  if (typeof grain !== "object" || !("window" in grain)) return bySegment.get(keyOf(grain, setup));
  const counts =
    bySegment.get(keyOf(countedAs(grain), setup)) ??
    bySegment.get(keyOf({ ...grain, window: "hour" }, setup));
  return counts && sumInto(grain.window, counts);
}

function keptTexts({ texts }: SourceCounts, grain: Grain): string | undefined {
  return typeof grain === "object" && "window" in grain ? texts.get(grain.column) : undefined;
}

export function serves(counts: SourceCounts, grain: Grain, setup: Setup): boolean {
  return (keptTexts(counts, grain) ?? kept(counts, grain, setup)) !== undefined;
}

/** The grain's counts from what is kept; undefined unless that `serves`. */
export async function keptCounts(
  job: Job,
  counts: SourceCounts,
  { grain, setup, cutter, most }: { grain: Grain; setup: Setup; cutter: Cutter; most: number },
): Promise<SegmentCounts | undefined> {
  const texts = keptTexts(counts, grain);
  return texts ? countSegments(job, texts, cutter, most, TEXT_ROWS) : kept(counts, grain, setup);
}

/** Counts the setup's grain over every row in scope, in one query of them, and keeps the counts. */
export async function countSource(
  job: Job,
  rows: { relation: string; typed: (name: string) => Promise<TableColumn>; columns: number },
  setup: Setup,
  { sourceCounts, tables }: { sourceCounts: SourceCounts; tables: string[] },
): Promise<void> {
  if (setup.grain === undefined) return;
  const grain = countedAs(setup.grain);
  const cutter = await cutterFor(grain, setup, rows.typed);
  const window = grainWindow(setup.grain);
  const most =
    mostSegments(rows.columns) * (window === "week" || window === "month" ? MOST_DAYS_IN_WINDOW : 1);
  const name = cutter.column?.name;
  let counts: SegmentCounts;
  if (window && name !== undefined && timeSource(setup, name).format !== undefined) {
    const texts = job.database.newName("texts");
    tables.push(texts);
    const size = await job.run(
      `CREATE TABLE ${texts} AS SELECT ${quoteName(name)}, count(*) AS ${TEXT_ROWS} FROM ${rows.relation} GROUP BY 1`,
    );
    if (size <= MOST_KEPT_TEXTS) return void sourceCounts.texts.set(name, texts);
    counts = await countSegments(job, texts, cutter, most, TEXT_ROWS);
    await job.drop([texts]);
  } else {
    counts = await countSegments(job, rows.relation, cutter, most);
  }
  if (counts.size > most) throw tooManySegments(setup.grain, rows.columns);
  sourceCounts.bySegment.set(keyOf(grain, setup), counts);
}
