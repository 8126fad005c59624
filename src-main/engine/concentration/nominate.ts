import { group, rollups, sum } from "d3-array";
import type { Place } from "../../../src-shared/schema/concentration.ts";
import type { Job } from "../db/job.ts";
import { quoteName } from "../db/quote.ts";
import { toScalar } from "../db/scalars.ts";
import { asTimestamp, isInstant } from "../db/types.ts";
import { FILE_INDEX, ROW_NUMBER } from "../sql/stored-column.ts";
import { typedRelation, type TableColumn, type TypedRows } from "../sql/typed-rows.ts";
import { onData } from "./on-data.ts";
import type { Subject } from "./subject.ts";

/** The rows that are looked at for each subject, and the cells for them all. */
const LOOKED_AT = { fewest: 100, most: 500, cells: 30_000 };
/** Looser than what is said, since these are the shares of a sample. */
const LIKELY = { share: 0.55, lift: 2 };
const MOST_TIME_COLUMNS = 3;
const MOST_NOMINEES = 8;
/** Rows that cover fewer days are cut into hours. */
const FEWEST_DAYS = 5;
/** A stretch may end this many gaps past the last row that was looked at. Counting it finds its true ends. */
const MARGIN = 8;
const HOUR = /^\d{4}-\d\d-\d\dT\d\d$/;
const EVERY_ROW = -1;

/** One way to cut the rows. Along a line, a place is a stretch of values; otherwise it is one value. */
interface Axis {
  sql: string;
  isLine: boolean;
  column?: TableColumn;
}

interface Seen {
  subject: number;
  axis: number;
  value: string | null;
  /** Of the subject's rows that were looked at. */
  share: number;
}

interface Lead {
  place: Place;
  share: number;
  base: number;
}

/** For each subject, the places that look likely in some of its rows, which are spread over them all. It takes one query. */
export async function nominate(
  job: Job,
  rows: TypedRows,
  columns: readonly TableColumn[],
  files: readonly string[],
  subjects: readonly Subject[],
): Promise<Place[][]> {
  const axes: Axis[] = [
    { sql: ROW_NUMBER, isLine: true },
    ...(files.length > 1 ? [{ sql: FILE_INDEX, isLine: false }] : []),
    ...columns.map((column) => ({ sql: quoteName(column.name), isLine: false, column })),
    ...columns
      .filter(({ type }) => isInstant(type))
      .slice(0, MOST_TIME_COLUMNS)
      .map((column) => ({
        sql: `strftime(${asTimestamp(quoteName(column.name), column.type)}, '%Y-%m-%dT%H')`,
        isLine: true,
        column,
      })),
  ];
  const seen = group(
    await job.all<Seen>(sightingQuery(rows, axes, subjects)),
    ({ subject }) => subject,
    ({ axis }) => axis,
  );
  return subjects.map(({ own, selection }, at) =>
    [...(seen.get(at) ?? [])]
      .sort(([a], [b]) => a - b)
      .flatMap(([index, bad]): Lead[] => {
        const [axis, all] = [axes[index], seen.get(EVERY_ROW)?.get(index) ?? []];
        if (!axis || own.some((name) => name === axis.column?.name)) return [];
        return axis.isLine ? stretchLead(axis, bad, all) : valueLead(axis, bad, all, files);
      })
      .filter(({ share, base }) => share >= LIKELY.share && share >= LIKELY.lift * base)
      // That gaps go with gaps is a finding of its own.
      .filter(({ place }) => !(selection.type === "missing" && "value" in place && place.value === null))
      .sort((a, b) => b.share - b.base - (a.share - a.base))
      .slice(0, MOST_NOMINEES)
      .map(({ place }) => place),
  );
}

function sightingQuery(rows: TypedRows, axes: readonly Axis[], subjects: readonly Subject[]): string {
  const fitting = Math.floor(LOOKED_AT.cells / axes.length / (subjects.length + 1));
  const most = Math.max(LOOKED_AT.fewest, Math.min(LOOKED_AT.most, fitting));
  const picks = ["true", ...subjects.map(({ condition }) => condition)].map((condition, at) =>
    onData(
      rows,
      `SELECT ${at + EVERY_ROW} AS subject, ${ROW_NUMBER} FROM data WHERE ${condition} ORDER BY hash(${ROW_NUMBER}) LIMIT ${most}`,
    ),
  );
  // Only the rows that are looked at have every column typed. Unless `cells` is materialized, a wide table takes minutes.
  const stored = `(FROM ${rows.stored} WHERE ${ROW_NUMBER} IN (SELECT ${ROW_NUMBER} FROM picked))`;
  const lines = axes.flatMap(({ isLine }, at) => (isLine ? at : []));
  return `WITH picked AS MATERIALIZED (${picks.join("\nUNION ALL ")}),
    cells AS MATERIALIZED (
      SELECT ${ROW_NUMBER}, [${axes.map(({ sql }) => `${sql}::VARCHAR`).join(", ")}] AS texts
      FROM ${typedRelation({ stored, columns: rows.columns })}
    )
    SELECT subject, axis, value, count(*) / any_value(size) AS share
    FROM (
      SELECT subject, size, unnest(range(${axes.length})) AS axis, unnest(texts) AS value
      FROM (SELECT *, count(*) OVER (PARTITION BY subject) AS size FROM picked) JOIN cells USING (${ROW_NUMBER})
    )
    GROUP BY subject, axis, value
    HAVING axis IN (${lines.join(", ")}) OR share >= if(subject = ${EVERY_ROW}, ${LIKELY.share / LIKELY.lift}, ${LIKELY.share})`;
}

function valueLead({ column }: Axis, bad: Seen[], all: Seen[], files: readonly string[]): Lead[] {
  return bad.map(({ value, share }) => ({
    place: column
      ? { kind: "value", column: column.name, value: toScalar(value, column) }
      : { kind: "file", file: Number(value), name: files[Number(value)] ?? "" },
    share,
    base: all.find((each) => each.value === value)?.share ?? 0,
  }));
}

function stretchLead({ column }: Axis, bad: Seen[], all: Seen[]): Lead[] {
  if (!column) {
    const found = densest(bad, all, Number);
    if (!found) return [];
    const margin =
      bad.length < LOOKED_AT.fewest ? 0 : Math.ceil((MARGIN * (found.to - found.from)) / bad.length);
    return [{ ...found, place: { kind: "rows", from: found.from - margin, to: found.to + margin } }];
  }
  const timed = (seen: Seen[]): Seen[] => seen.filter(({ value }) => HOUR.test(value ?? ""));
  const dayOf = (hour: string | null): string => String(hour).slice(0, "2024-01-31".length);
  const days = new Set(timed(all).map(({ value }) => dayOf(value))).size;
  const found = densest(
    timed(bad),
    timed(all),
    column.type === "DATE" || days >= FEWEST_DAYS ? dayOf : String,
  );
  return found
    ? [{ ...found, place: { kind: "time", column: column.name, from: found.from, to: found.to } }]
    : [];
}

/** The stretch whose share of the bad rows most exceeds its share of all: the run of steps with the largest sum. */
function densest<Step extends string | number>(
  bad: Seen[],
  all: Seen[],
  stepOf: (value: string | null) => Step,
): { from: Step; to: Step; share: number; base: number } | undefined {
  const total = (seen: Seen[], isOfAll: boolean): number =>
    sum(seen, ({ subject, share }) => ((subject === EVERY_ROW) === isOfAll ? share : 0));
  const steps = rollups(
    [...bad, ...all],
    (seen) => ({ share: total(seen, false), base: total(seen, true) }),
    ({ value }) => stepOf(value),
  ).sort(([a], [b]) => (a < b ? -1 : 1));
  type Stretch = ReturnType<typeof densest<Step>>;
  const gain = (stretch: Stretch): number => (stretch ? stretch.share - LIKELY.lift * stretch.base : 0);
  let best: Stretch, open: Stretch;
  for (const [step, { share, base }] of steps) {
    open =
      open && gain(open) > 0
        ? { from: open.from, to: step, share: open.share + share, base: open.base + base }
        : { from: step, to: step, share, base };
    if (gain(open) > gain(best)) best = open;
  }
  return best;
}
