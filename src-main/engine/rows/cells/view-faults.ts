import type { Fault, FaultCounts, FaultStep, GridPlace, Row } from "../../../../src-shared/schema/rows.ts";
import type { Job } from "../../db/job.ts";
import { ROW_NUMBER } from "../../sql/stored-column.ts";
import type { View } from "../open-view.ts";
import { isProblem, problemText, WHOLE_ROW, type BlamedCells } from "./blamed-cells.ts";

/** The blamed cells among a view's rows. A row keeps its number, so the two may come from different reads. */
export class ViewFaults {
  /** Each cell's line, with its `position` among the view's columns. */
  private readonly cells: string;

  constructor(
    private readonly view: View,
    private readonly blamed: BlamedCells,
  ) {
    const shown = new Map(view.columns.map(({ name }, at) => [name, at]));
    const positions = [WHOLE_ROW, ...blamed.columns.map((name) => shown.get(name) ?? "NULL")];
    this.cells = `(SELECT *, [${positions.join(", ")}][col + 2] AS position FROM ${blamed.table} WHERE position IS NOT NULL)`;
  }

  count(job: Job): Promise<FaultCounts> {
    return job.one(`SELECT count(*) AS cells, count(DISTINCT ${ROW_NUMBER}) AS rows FROM ${this.placed}`);
  }

  async addTo(job: Job, rows: Row[]): Promise<Row[]> {
    if (rows.length === 0) return rows;
    const lines = await job.all<
      { number: number; position: number; cause: number } & Record<"suggestion" | "detail", string | null>
    >(
      `SELECT ${ROW_NUMBER} AS number, position, cause, suggestion, detail FROM ${this.cells}
       WHERE ${ROW_NUMBER} IN (${rows.map(({ number }) => number).join(", ")}) ORDER BY position`,
    );
    const faults = new Map(rows.map(({ number }): [number, Fault[]] => [number, []]));
    for (const { number, position, cause: at, suggestion, detail } of lines) {
      const cause = this.blamed.causes[at];
      if (cause)
        faults
          .get(number)
          ?.push({ position, severity: cause.severity, problem: problemText(cause, detail), suggestion });
    }
    return rows.map((row) => ({ ...row, faults: faults.get(row.number) }));
  }

  /** The nearest faulty cell in reading order, going round at either end. Null if there is none. */
  async step(job: Job, { from, backwards }: FaultStep): Promise<GridPlace | null> {
    const [beyond, order] = backwards ? ["<", "DESC"] : [">", "ASC"];
    const isBeyond = `("#place" ${beyond} ${from.row} OR "#place" = ${from.row} AND position ${beyond} ${from.column})`;
    const [next] = await job.all<GridPlace>(
      `SELECT "#place" AS "row", position AS "column" FROM ${this.placed}
       ORDER BY ${isBeyond} DESC, "#place" ${order}, position ${order} LIMIT 1`,
    );
    return next ?? null;
  }

  private get placed(): string {
    return this.view.withPlaces(this.cells);
  }
}

/** Keys that put first the rows with the most problems, and then those with the most faults of any kind. */
export function worstFirst(blamed: BlamedCells): string[] {
  const counts = `SELECT ${ROW_NUMBER}, count_if(${isProblem(blamed)}) * ${blamed.columns.length + 2} + count(*) AS weight
    FROM ${blamed.table} GROUP BY 1`;
  return [
    `(SELECT weighed.weight FROM (${counts}) weighed WHERE weighed.${ROW_NUMBER} = data.${ROW_NUMBER}) DESC`,
  ];
}
