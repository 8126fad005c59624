import type { Setup } from "../../../src-shared/schema/setup.ts";
import type { Job } from "../db/job.ts";
import { tableColumn, type Table } from "../rows/table.ts";
import type { Held } from "../session/drill-down.ts";
import { FILE_INDEX, ROW_NUMBER } from "../sources/source.ts";
import { resultOf } from "./compile-check.ts";
import { confined, Needs, NUMBERED_DATA, RESULT } from "./confinement.ts";
import { faultOf } from "./fault-of.ts";
import { withTables } from "./run-checks.ts";
import { vetQuery } from "./vet-sql.ts";

/**
 * The held rows, narrowed to those of a confined query. One that only picks rows of `data` gives the source's own
 * rows. Any other gives its result, numbered from 1.
 */
export async function holdQueryRows(job: Job, held: Held, setup: Setup, query: string): Promise<Held> {
  const result = job.database.newName("selected");
  try {
    const picksRows = await withTables(job, held, setup, async (tables) => {
      const vetted = await vetQuery(job, query, tables.names);
      const needs = new Needs();
      await needs.addSql(tables, vetted);
      const rows = vetted.picksRows
        ? `WITH data AS NOT MATERIALIZED (FROM ${NUMBERED_DATA}) SELECT ${ROW_NUMBER} FROM ${resultOf(query)}`
        : `FROM ${resultOf(query)}`;
      await confined(
        job,
        needs,
        (sandbox) => sandbox.limited((limited) => limited.run(`CREATE TABLE ${RESULT} AS ${rows}`)),
        result,
      );
      return vetted.picksRows;
    });
    const table = picksRows
      ? { ...held.table, stored: `(FROM ${held.table.stored} WHERE ${ROW_NUMBER} IN (FROM ${result}))` }
      : await resultTable(job, result);
    return {
      ...held,
      table: { ...table, selectedBy: query },
      done: () => job.drop([result]).finally(() => held.done()),
    };
  } catch (error) {
    await job.drop([result]);
    throw faultOf(error);
  }
}

async function resultTable(job: Job, result: string): Promise<Table> {
  return {
    stored: `(SELECT *, row_number() OVER () AS ${ROW_NUMBER}, 0 AS ${FILE_INDEX} FROM ${result})`,
    columns: (await job.describe(result)).map(({ name, type }) =>
      tableColumn({ name, type, typing: "none" }, null),
    ),
    malformed: null,
    totals: null,
  };
}
