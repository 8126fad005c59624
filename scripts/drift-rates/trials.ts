import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Database } from "../../src-main/engine/db/database.ts";
import { Job } from "../../src-main/engine/db/job.ts";
import { quoteName, quoteText } from "../../src-main/engine/db/quote.ts";
import { Dataset } from "../../src-main/engine/dataset/dataset.ts";
import { compareReports } from "../../src-shared/compare/compare-reports.ts";
import type { ColumnComparison } from "../../src-shared/schema/comparison.ts";
import type { Report } from "../../src-shared/schema/report.ts";
import { ROOT } from "../project.ts";

/** SQL for a column's values after each change that drift must find. `chance` is uniform from 0 to 1. */
const CHANGES = {
  "Shift of 0.25 SD": (value: string) => `${value} + 0.25 * stddev(${value}) OVER ()`,
  "Doubled spread": (value: string) => `2 * ${value} - avg(${value}) OVER ()`,
  "Missing rate up 7 points": (value: string) =>
    `CASE WHEN chance >= 0.07 * count(*) OVER () / count(${value}) OVER () THEN ${value} END`,
  "New category with 5% of rows": (value: string) => `CASE WHEN chance < 0.05 THEN 'new' ELSE ${value} END`,
};

export type Change = keyof typeof CHANGES;

export interface Planting {
  change: Change;
  column: string;
}

export function plantings(numbers: string[], texts: string[]): Planting[] {
  const planted = (change: Change, columns: string[]): Planting[] =>
    columns.map((column) => ({ change, column }));
  return [
    ...planted("Shift of 0.25 SD", numbers),
    ...planted("Doubled spread", numbers),
    ...planted("Missing rate up 7 points", [...numbers, ...texts]),
    ...planted("New category with 5% of rows", texts),
  ];
}

/** Seeded random halves of a table of the vega-datasets package, profiled and compared as a user would. */
export class Trials {
  private readonly folder = mkdtempSync(join(tmpdir(), "assay-drift-"));

  private constructor(private readonly sql: Job) {}

  static async on<Result>(
    file: string,
    most: number,
    work: (trials: Trials) => Promise<Result>,
  ): Promise<Result> {
    const trials = new Trials(new Job(await Database.open()));
    const path = quoteText(join(ROOT, "node_modules", "vega-datasets", "data", file));
    try {
      await trials.sql.run(
        `CREATE TABLE whole AS SELECT *, row_number() OVER () AS place FROM (FROM ${path} LIMIT ${most})`,
      );
      return await work(trials);
    } finally {
      await trials.sql.database.close();
      rmSync(trials.folder, { recursive: true });
    }
  }

  /** Nothing differs but by chance. */
  halves(rows: number, seed: number): Promise<ColumnComparison[]> {
    const own = "* EXCLUDE (place, half, chance)";
    return this.compare(rows, seed, own, own);
  }

  /** The changes that were found, each planted in its own copy of a column of the second half. */
  async found(rows: number, seed: number, planted: Planting[]): Promise<Planting[]> {
    const list = (value: (planting: Planting) => string): string =>
      planted.map((planting, at) => `${value(planting)} AS c${at}`).join(", ");
    const before = list(({ column }) => quoteName(column));
    const after = list(({ change, column }) => CHANGES[change](quoteName(column)));
    const columns = await this.compare(rows, seed, before, after);
    return planted.filter((_, at) => columns.some(({ name, drift }) => name === `c${at}` && drift.drifted));
  }

  private async compare(
    rows: number,
    seed: number,
    before: string,
    after: string,
  ): Promise<ColumnComparison[]> {
    await this.sql.run(
      `CREATE OR REPLACE TABLE drawn AS
       SELECT * EXCLUDE (draw), row_number() OVER (ORDER BY draw) % 2 AS half, hash(hash(draw)) % 10000 / 10000 AS chance
       FROM (SELECT *, hash(hash(place, ${seed})) AS draw FROM whole ORDER BY draw LIMIT ${2 * rows})`,
    );
    return compareReports(await this.profile(before, 0), await this.profile(after, 1)).columns;
  }

  private async profile(columns: string, half: number): Promise<Report> {
    const path = join(this.folder, `${half}.parquet`);
    await this.sql.run(`COPY (SELECT ${columns} FROM drawn WHERE half = ${half}) TO ${quoteText(path)}`);
    const dataset = await Dataset.open([path], { keep: "loaded" });
    return dataset.run({}).finally(() => dataset.close());
  }
}
