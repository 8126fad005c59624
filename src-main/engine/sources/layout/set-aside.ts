import type { ReadOptions } from "../../../../src-shared/schema/read-options.ts";
import { counted } from "../../../../src-shared/wording/numbers.ts";
import type { Job } from "../../db/job.ts";
import { ASIDE_AS, ROW_NUMBER } from "../../sql/stored-column.ts";
import type { FileRows } from "../format.ts";
import { Steps } from "../places/steps.ts";
import type { Limit } from "../source.ts";
import {
  findTail,
  findTailOfList,
  startOfLines,
  startOfSecondTable,
  type EmptyLines,
} from "./below-table.ts";
import type { Header } from "./find-header.ts";
import { rowsBetween, type NumberedRow } from "./row-texts.ts";
import { findTotals, type Totals } from "./totals.ts";

/** What the reader saw around a table's rows. */
export interface Surroundings extends Pick<Header, "names" | "underHeader">, Pick<ReadOptions, "skipFooter"> {
  gaps: EmptyLines;
  /** The rows that are the header again. */
  repeats: number[];
  /** The names of the columns, where the rows do not have them yet. */
  titles?: string[];
}

/** The values of ASIDE_AS. */
export type AsideKind = "under-header" | "header" | "total" | "note" | "table" | "footer";

/** Where a table ends. `last` is its last row, which may be one of its totals. */
interface End {
  last: number;
  totals: number[];
  /** The first row after the notes, and what the rows from there on are. */
  rest: { from: number; kind: AsideKind };
  limits: Limit[];
}

const SECOND_TABLE: Limit = {
  subject: "A second table below the first",
  reason:
    "set aside. To leave it out, give its lines as `skipFooter`, and to read it, use `skipLines`. If it is more of the first, set `skipFooter` to 0",
  kind: "unread-tables",
};

const TO_SETTLE = "If it is, count its line in `skipFooter`, and if it is data, set that to 0";

const MAY_BE_NOTE: Limit = {
  subject: "The end of the table",
  reason: `read as data, though a row there may be a note or a balance. ${TO_SETTLE}`,
  kind: "unclear-layout",
};

function doubtedTotal(doubt: NonNullable<Totals["doubt"]>): Limit {
  const cause = doubt === "own-values" ? "has values of its own" : "does not add up";
  return {
    subject: "The last row",
    reason: `read as data, as it ${cause}, though it may be a total. ${TO_SETTLE}`,
    kind: doubt === "wrong" ? "wrong-total" : "unclear-layout",
  };
}

function offSums({ off = [] }: Totals, titles: string[]): Limit[] {
  return off.map(({ column, mayBeDistinct }) => ({
    subject: `The total of ${titles[column]}`,
    ...(mayBeDistinct
      ? { reason: "less than the sum of its rows, which is right only if it counts different things" }
      : { reason: "not the sum of its rows", kind: "wrong-sum" }),
  }));
}

/** Takes out the rows that are no data: those under the header, totals, and whatever follows the table. */
export async function withoutAsides(job: Job, rows: FileRows, around: Surroundings): Promise<FileRows> {
  const first = Math.min(around.underHeader, rows.rowCount) + 1;
  const { repeats } = around;
  const end: End = rows.complete
    ? await findEnd(job, rows, first, around)
    : { last: rows.rowCount, totals: [], rest: { from: rows.rowCount + 1, kind: "footer" }, limits: [] };
  const { last, totals, rest, limits } = end;
  const holes = [...totals, ...repeats].filter((row) => row >= first && row <= last).sort((a, b) => a - b);
  if (first === 1 && last === rows.rowCount && holes.length === 0) return { ...rows, limits };

  const isData = `(${ROW_NUMBER} BETWEEN ${first} AND ${last} AND NOT ${isAmong(holes)})`;
  const kinds: [AsideKind, string][] = [
    ["under-header", `${ROW_NUMBER} < ${first}`],
    [rest.kind, `${ROW_NUMBER} >= ${rest.from}`],
    ["header", isAmong(repeats)],
    ["total", isAmong(totals)],
    ["note", "true"],
  ];
  const kind = `CASE ${kinds.map(([name, condition]) => `WHEN ${condition} THEN '${name}'`).join(" ")} END`;
  const { table: aside, rows: count } = await job.store(
    "aside",
    `SELECT * EXCLUDE (${ROW_NUMBER}), ${kind} AS ${ASIDE_AS}, ${ROW_NUMBER} FROM ${rows.relation} WHERE NOT ${isData}`,
  );
  const hasHoles = holes.some((number, at) => number !== last - (holes.length - 1 - at));
  const above = hasHoles
    ? `${first - 1} + len(list_filter([${holes.join(", ")}], lambda hole: hole < ${ROW_NUMBER}))`
    : first - 1;
  const renumbered = (relation: string): string =>
    `SELECT * REPLACE (${ROW_NUMBER} - (${above}) AS ${ROW_NUMBER}) FROM ${relation} WHERE ${isData}`;
  const malformed = rows.malformed === null ? null : await job.store("malformed", renumbered(rows.malformed));
  const rowCount = rows.rowCount - count;
  const records = { count: rows.rowCount, ofRow: recordsOfRows(first, holes) };
  return {
    ...rows,
    relation: hasHoles
      ? (
          await job.store(
            "rows",
            `SELECT * REPLACE (row_number() OVER (ORDER BY ${ROW_NUMBER}) AS ${ROW_NUMBER}) FROM ${rows.relation} WHERE ${isData} ORDER BY ${ROW_NUMBER}`,
          )
        ).table
      : `(${renumbered(rows.relation)})`,
    rowCount,
    malformed: malformed?.rows ? malformed.table : null,
    totals: aside,
    limits,
    placings: [{ ...rows.placings?.[0], rows: rowCount, records }],
  };
}

function isAmong(numbers: number[]): string {
  return numbers.length > 0 ? `(${ROW_NUMBER} IN (${numbers.join(", ")}))` : "false";
}

function recordsOfRows(first: number, holes: number[]): Steps {
  const records = new Steps();
  records.note(1, first);
  for (const [before, hole] of holes.entries()) records.note(hole - before - first + 1, hole + 1);
  return records;
}

async function findEnd(job: Job, rows: FileRows, first: number, around: Surroundings): Promise<End> {
  const { names, gaps, skipFooter, repeats, titles = rows.columns.map(({ name }) => name) } = around;
  const repeated = new Set(repeats);
  const lastBefore = async (next: number): Promise<NumberedRow> => {
    let number = next - 1;
    while (repeated.has(number)) number--;
    return (await rowsBetween(job, rows, number, number))[0] ?? { number, cells: [] };
  };
  // A column may itself be named Total.
  const body = { ...rows, relation: `(FROM ${rows.relation} WHERE NOT ${isAmong(repeats)})` };
  if (skipFooter !== undefined) {
    const rest = { from: startOfLines(skipFooter, rows.rowCount, gaps), kind: "footer" as const };
    const last = await lastBefore(rest.from);
    const totals = skipFooter === 0 ? { rows: [] } : await findTotals(job, body, first, last);
    return { last: last.number, totals: totals.rows, rest, limits: offSums(totals, titles) };
  }

  const second = names.length > 1 ? await startOfSecondTable(job, rows, first, names, gaps) : null;
  const rest = { from: second ?? rows.rowCount + 1, kind: "table" as const };
  const bottom = await lastBefore(rest.from);
  const tail = await (names.length > 1 ? findTail : findTailOfList)(job, body, first, bottom, gaps);
  const endingAt = async (next: number): Promise<Totals & { last: number }> => {
    const last = next > bottom.number ? bottom : await lastBefore(next);
    return { ...(await findTotals(job, body, first, last)), last: last.number };
  };
  // A total that adds up ends the table, and so proves that the lines under it are notes.
  const early = await endingAt(tail.start);
  const isEnded = early.rows.length > 0 || tail.start === tail.notes;
  const ending = isEnded ? early : await endingAt(tail.notes);
  const { last, rows: totals, doubt } = ending;
  const found = last - first + 1 - repeats.filter((row) => row <= last).length;
  const limits = [
    ...(second === null ? [] : [SECOND_TABLE]),
    ...(tail.stated !== null && tail.stated > found + 1 ? [fewerRows(found)] : []),
    ...(tail.isUnclear && !isEnded ? [MAY_BE_NOTE] : []),
    ...(doubt ? [doubtedTotal(doubt)] : []),
    ...offSums(ending, titles),
  ];
  return { last, totals, rest, limits };
}

function fewerRows(found: number): Limit {
  return {
    subject: "The row count below the table",
    reason: `more than the ${counted(found, "row")} in it, so some may be lost. If none are, give that line as \`skipFooter\``,
    kind: "unread-tables",
  };
}

export async function countAside(job: Job, aside: string | null): Promise<Record<"total" | "other", number>> {
  if (aside === null) return { total: 0, other: 0 };
  return job.one(
    `SELECT count(*) FILTER (${ASIDE_AS} = 'total') AS total, count(*) FILTER (${ASIDE_AS} <> 'total') AS other FROM ${aside}`,
  );
}
