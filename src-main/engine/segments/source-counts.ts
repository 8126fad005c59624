import type { Setup } from "../../../src-shared/schema/setup.ts";
import type { Grain } from "../../../src-shared/schema/time-setup.ts";
import { grainWindow, mostSegments, timeSource } from "../../../src-shared/segments/time-setup.ts";
import { countSegments } from "../counts/segment-counts.ts";
import type { Job } from "../db/job.ts";
import { quoteName } from "../db/quote.ts";
import type { RowsInScope } from "../table/load-source.ts";
import { canonical } from "../table/setup-keys.ts";
import type { SegmentCounts, SourceCounts } from "../table/table.ts";
import { byKey, sumInto, tooManySegments } from "./count-segments.ts";
import { cutterFor, type Cutter } from "./cutter.ts";

const MOST_DAYS_IN_WINDOW = 31;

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
  return texts ? countTexts(job, texts, cutter, most) : kept(counts, grain, setup);
}

async function countTexts(job: Job, texts: string, cutter: Cutter, most: number): Promise<SegmentCounts> {
  const named = `(SELECT text AS ${quoteName(cutter.column?.name ?? "")}, n AS "#rows" FROM ${texts})`;
  return byKey(cutter, await countSegments(job, named, cutter, most, '"#rows"'));
}

/** Counts the setup's grain over every row in scope, in one query of them. The job's scratch keeps what `into` names. */
export async function countSource(
  job: Job,
  rows: RowsInScope,
  setup: Setup,
  columns: number,
  into: SourceCounts,
): Promise<void> {
  if (setup.grain === undefined) return;
  const grain = countedAs(setup.grain);
  const cutter = await cutterFor(grain, setup, (name) => rows.typed(job, name));
  const window = grainWindow(setup.grain);
  const most = mostSegments(columns) * (window === "week" || window === "month" ? MOST_DAYS_IN_WINDOW : 1);
  const name = cutter.column?.name;
  let counts: SegmentCounts;
  if (window && name !== undefined && timeSource(setup, name).format !== undefined) {
    const texts = await rows.counter(job).combinations({ text: quoteName(name) });
    if ((await job.count(texts)) <= job.database.thresholds.mostKeptTexts)
      return void into.texts.set(name, texts);
    counts = await countTexts(job, texts, cutter, most);
    await job.scratch.drop([texts]);
  } else {
    counts = byKey(cutter, await rows.counter(job).segments(cutter, most));
  }
  if (counts.size > most) throw tooManySegments(setup.grain, columns);
  into.bySegment.set(keyOf(grain, setup), counts);
}
