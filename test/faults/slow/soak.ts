import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Database } from "../../../src-main/engine/db/database.ts";
import { Job } from "../../../src-main/engine/db/job.ts";
import { quoteText } from "../../../src-main/engine/db/quote.ts";
import { Dataset } from "../../../src-main/engine/dataset/dataset.ts";

const ROUNDS = 200;
/** Memory is compared from here on, once code is compiled and the allocators have their pools. */
const WARM = 50;
const ROWS = 5000;
const MIB = 1024 ** 2;

let onQuery = (): void => undefined;
const OPTIONS = { onQuery: () => onQuery() };

/** Opens, runs, cancels and closes over and over, beside one dataset that stays open throughout. */
export async function soak(folder: string): Promise<void> {
  const temporary = join(folder, "temporary");
  mkdirSync(temporary);
  process.env.TMPDIR = process.env.TEMP = temporary;
  const [csv, parquet] = [join(folder, "soak.csv"), join(folder, "soak.parquet")];
  const lines = Array.from({ length: ROWS }, (_, at) => `${at},name ${at % 700},${at % 5 ? at % 90 : ""}`);
  writeFileSync(csv, ["id,name,amount", ...lines].join("\n"));
  const lasting = await Dataset.open([csv], OPTIONS);
  const sql = new Job((lasting as unknown as { database: Database }).database);
  await sql.run(`COPY (FROM read_csv(${quoteText(csv)})) TO ${quoteText(parquet)}`);

  const readings = [];
  let cancelled = 0;
  for (let round = 1; round <= ROUNDS; round++) {
    const fresh = await Dataset.open([round % 2 ? csv : parquet], OPTIONS);
    for (const dataset of [fresh, lasting]) cancelled += await use(dataset, round);
    await fresh.close();
    await lasting.release();
    if (round % WARM > 0) continue;
    assert.ok(globalThis.gc, "Run this with npm run faults.");
    globalThis.gc();
    const { rss, heapUsed } = process.memoryUsage();
    readings.push({
      round,
      residentMiB: Math.round(rss / MIB),
      heapMiB: Math.round(heapUsed / MIB),
      handles: existsSync("/dev/fd") ? readdirSync("/dev/fd").length : 0,
      tables: (await sql.all("SELECT table_name FROM duckdb_tables()")).length,
      temporaryFiles: readdirSync(temporary, { recursive: true }).filter((name) => name.includes("assay"))
        .length,
    });
  }
  await lasting.close();
  console.table(readings);
  console.log(`${cancelled} of ${2 * ROUNDS} runs were cancelled in time.`);

  const [first, last] = [readings[0]!, readings.at(-1)!];
  assert.ok(cancelled > ROUNDS, "Too few runs were cancelled.");
  assert.deepEqual([last.tables, last.temporaryFiles], [0, 1]);
  assert.ok(last.handles <= first.handles, "Handles grew.");
  assert.ok(last.heapMiB - first.heapMiB < 10, "The heap grew.");
  assert.ok(last.residentMiB - first.residentMiB < 64, "Memory grew.");
}

/** Cancels a run at a query that differs by round, then runs and opens rows. Gives 1 if the cancel was in time. */
async function use(dataset: Dataset, round: number): Promise<number> {
  const rows = ROWS - round;
  const setup = { scope: { rows: { from: 1, to: rows } } };
  const stop = new AbortController();
  let queries = 0;
  onQuery = () => void (queries++ === round % 17 && setImmediate(() => stop.abort()));
  const outcome = await dataset.run(setup, { signal: stop.signal }).then(
    () => "finished",
    (error: { code: string }) => error.code,
  );
  assert.match(outcome, /^(finished|cancelled)$/);
  const { source, run } = await dataset.run(setup);
  assert.equal(run.evaluatedRows, rows);
  const selection = { type: "missing" as const, columns: ["amount"] };
  const view = await dataset.openRows({ setup, fingerprint: source.fingerprint, selection });
  assert.equal(view.total, Math.ceil(rows / 5));
  await dataset.page(view.id, 0, 100);
  await dataset.closeRows(view.id);
  return Number(outcome === "cancelled");
}
