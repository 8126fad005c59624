import { appendColumns } from "./append-columns.ts";
import { columnsCountable, countNumbers } from "./count-numbers.ts";
import type { Job } from "./job.ts";
import { readDoubles } from "./read-doubles.ts";

/** Counts the numbers that come more than once in a query of one DOUBLE `x`. If there are any, `table` holds them. */
export async function storeRepeats(job: Job, query: string, rows: number, table: string): Promise<number> {
  if (columnsCountable(job.database, rows) === 0)
    return job.run(`CREATE TABLE ${table} AS SELECT x FROM (${query}) GROUP BY x HAVING count(*) > 1`);
  const [numbers = new Float64Array()] = await readDoubles(job, query, rows);
  const { values, counts } = await countNumbers(job, numbers);
  let repeats = 0;
  if (values.length < numbers.length) {
    for (let place = 0; place < values.length; place++)
      if (counts[place] !== 1) values[repeats++] = values[place] ?? 0;
    await job.run(`CREATE TABLE ${table} (x DOUBLE)`);
    await appendColumns(job, table, [{ type: "DOUBLE", cell: (row) => values[row] ?? null }], repeats);
  }
  return repeats;
}
