import type { ReadOptions } from "../../../../src-shared/schema/read-options.ts";
import { counted } from "../../../../src-shared/wording/numbers.ts";
import type { Job } from "../../db/job.ts";
import { ASIDE_AS, ROW_NUMBER } from "../../sql/stored-column.ts";
import type { FileRows } from "../format.ts";
import type { Limit } from "../source.ts";
import {
  rowsStated,
  startOfLines,
  startOfNotes,
  startOfSecondTable,
  type EmptyLines,
} from "./below-table.ts";
import type { Header } from "./find-header.ts";
import { rowsBetween, type NumberedRow } from "./row-texts.ts";
import { findTotals } from "./totals.ts";

/** What the reader saw around a table's rows. */
export interface Surroundings extends Pick<Header, "names" | "underHeader">, Pick<ReadOptions, "skipFooter"> {
  gaps: EmptyLines;
}

const SECOND_TABLE: Limit = {
  subject: "A second table below the first",
  reason:
    "set aside. To leave it out, give its lines as `skipFooter`, and to read it, use `skipLines`. If it is more of the first, set `skipFooter` to 0",
  kind: "unread-tables",
};

/** Takes out the rows that are no data: those under the header, totals, and whatever follows the table. */
export async function withoutAsides(job: Job, rows: FileRows, around: Surroundings): Promise<FileRows> {
  const first = Math.min(around.underHeader, rows.rowCount) + 1;
  const { last, totals, limits } = rows.complete
    ? await findEnd(job, rows, first, around)
    : { last: rows.rowCount, totals: [], limits: [] };
  if (first === 1 && last === rows.rowCount && totals.length === 0) return rows;

  const isTotal = totals.length > 0 ? `${ROW_NUMBER} IN (${totals.join(", ")})` : "false";
  const isData = `(${ROW_NUMBER} BETWEEN ${first} AND ${last} AND NOT ${isTotal})`;
  const { table: aside, rows: count } = await job.store(
    "aside",
    `SELECT * EXCLUDE (${ROW_NUMBER}), if(${isTotal}, 'total', 'other') AS ${ASIDE_AS}, ${ROW_NUMBER} FROM ${rows.relation} WHERE NOT ${isData}`,
  );
  const hasHoles = totals.some((number, at) => number !== last - (totals.length - 1 - at));
  const above = hasHoles
    ? `${first - 1} + len(list_filter([${totals.join(", ")}], lambda total: total < ${ROW_NUMBER}))`
    : first - 1;
  const renumbered = (relation: string): string =>
    `SELECT * REPLACE (${ROW_NUMBER} - (${above}) AS ${ROW_NUMBER}) FROM ${relation} WHERE ${isData}`;
  const malformed = rows.malformed === null ? null : await job.store("malformed", renumbered(rows.malformed));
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
    rowCount: rows.rowCount - count,
    malformed: malformed?.rows ? malformed.table : null,
    totals: aside,
    limits,
  };
}

/** `last` is the table's last row, which may be one of its totals. */
async function findEnd(
  job: Job,
  rows: FileRows,
  first: number,
  { names, gaps, skipFooter }: Surroundings,
): Promise<{ last: number; totals: number[]; limits: Limit[] }> {
  const rowAt = async (number: number): Promise<NumberedRow> =>
    (await rowsBetween(job, rows, number, number))[0] ?? { number, cells: [] };
  const seeks = skipFooter === undefined && names.length > 1;
  const second = seeks ? await startOfSecondTable(job, rows, first, names, gaps) : null;
  let last = await rowAt((second ?? startOfLines(skipFooter ?? 0, rows.rowCount, gaps)) - 1);
  const notes = seeks ? await startOfNotes(job, rows, first, last, gaps) : Infinity;
  const stated = notes <= last.number ? rowsStated(last.cells) : null;
  if (notes <= last.number) last = await rowAt(notes - 1);
  const totals = skipFooter === 0 ? [] : await findTotals(job, rows, first, last);
  const found = last.number - first + 1;
  return {
    last: last.number,
    totals,
    limits: [
      ...(second === null ? [] : [SECOND_TABLE]),
      ...(stated !== null && stated > found + 1 ? [fewerRows(found)] : []),
    ],
  };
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
    `SELECT count(*) FILTER (${ASIDE_AS} = 'total') AS total, count(*) FILTER (${ASIDE_AS} = 'other') AS other FROM ${aside}`,
  );
}
