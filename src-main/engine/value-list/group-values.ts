import type { Grouping } from "../../../src-shared/schema/value-list.ts";
import { append } from "../db/append.ts";
import type { Job } from "../db/job.ts";
import { fingerprintOf } from "../values/fingerprints.ts";
import type { CountedValues } from "./count-values.ts";

/** Only so many values are in Node at once. */
const BATCH = 16_384;

/** A table of the values that have a like spelling: their `id`, the id `head` of the commonest, and the group's `total` rows. */
export async function groupValues(job: Job, counted: CountedValues, grouping: Grouping): Promise<string> {
  job.startStage("Grouping like spellings", false);
  const keys = job.scratch.newTable("fingerprints");
  await job.run(`CREATE TABLE ${keys} (id DOUBLE, key VARCHAR)`);
  const rows = counted.column.category === "text" ? counted.rows : 0;
  for (let done = 0; done < rows; done += BATCH) {
    const batches: [number[], (string | null)[]][] = [];
    await job.stream(
      `SELECT id, value FROM ${counted.table} WHERE id > ${done} AND id <= ${done + BATCH} AND value IS NOT NULL`,
      ([ids = [], texts = []]) => {
        batches.push([ids as number[], texts.map((text) => fingerprintOf(String(text), grouping))]);
      },
    );
    await append(job, keys, batches);
    job.advance(done / rows);
  }
  const { table } = await job.store(
    "groups",
    `SELECT counted.id, first_value(counted.id) OVER (PARTITION BY key ORDER BY n DESC, finding IS NOT NULL, counted.id) AS head,
       sum(n) OVER (PARTITION BY key)::BIGINT AS total
     FROM ${keys} keys JOIN ${counted.table} counted ON counted.id = keys.id::BIGINT
     WHERE key IN (SELECT key FROM ${keys} GROUP BY key HAVING count(*) > 1)`,
  );
  await job.scratch.drop([keys]);
  return table;
}
