import { columnsCountable } from "../db/count-numbers.ts";
import type { Job } from "../db/job.ts";
import { columnsPerTable } from "../db/shared-tables.ts";
import { quoteName } from "../db/sql.ts";
import type { RowsInHand } from "../db/stored-values.ts";
import { askTogether } from "../db/together.ts";
import { categoryOf } from "../db/types.ts";
import type { SourceColumn } from "../sources/source.ts";

const FIRST_ROWS = 16_384;
const VARIED_AT_FIRST = 0.4;
// Testing and parsing text costs several times as much as grouping it.
const VARIED_AS_TEXT = 0.25;

export function isOrdered(type: string): boolean {
  return ["number", "time"].includes(categoryOf(type));
}

/**
 * The columns that are, or may be typed as, numbers or times, and that Node would count faster than DuckDB
 * groups them. Estimates choose the way, and both ways give the same exact counts.
 */
export async function variedColumns(
  job: Job,
  rows: RowsInHand & { count: number },
  columns: readonly SourceColumn[],
): Promise<Set<SourceColumn>> {
  if (rows.count === 0 || columnsCountable(job.database, rows.count) === 0) return new Set();
  const ordered = columns.filter(({ type }) => isOrdered(type));
  if (columnsPerTable(rows) > 1) return new Set(ordered);

  async function varied(some: SourceColumn[], from: string, fewest: number): Promise<SourceColumn[]> {
    const estimate = async (cells: string[]): Promise<number[]> => {
      const outputs = cells.map((cell, at) => `approx_count_distinct(${cell}) AS c${at}`);
      return Object.values(
        await job.one<Record<string, number>>(`SELECT ${outputs.join(", ")} FROM ${from}`),
      );
    };
    // A column that cannot be read says so when it is grouped.
    const found = await Promise.allSettled(
      some.map((column) => askTogether(rows, from, orderedCell(column), estimate)),
    );
    return some.filter((_, at) => found[at]?.status === "fulfilled" && found[at].value >= fewest);
  }
  const untyped = columns.filter(({ typing }) => typing !== "none");
  const atFirst = await varied(
    [...ordered, ...untyped],
    `(FROM ${rows.stored} LIMIT ${FIRST_ROWS})`,
    FIRST_ROWS * VARIED_AT_FIRST,
  );
  const asText = await varied(
    atFirst.filter(({ typing }) => typing !== "none"),
    rows.stored,
    rows.count * VARIED_AS_TEXT,
  );
  return new Set([...atFirst.filter(({ typing }) => typing === "none"), ...asText]);
}

/** Text that does not start as numbers and most times do is not counted. */
function orderedCell({ name, typing }: SourceColumn): string {
  const cell = quoteName(name);
  return typing === "none" ? cell : `CASE WHEN ${cell} < ':' THEN hash(${cell}) END`;
}
