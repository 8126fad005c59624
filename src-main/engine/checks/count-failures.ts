import type { CheckFault } from "../../../src-shared/checks/check-fault.ts";
import { allSettled, mapFewAtOnce } from "../db/all-settled.ts";
import type { Job } from "../db/job.ts";
import { quoteName } from "../db/sql.ts";
import type { CompiledCheck } from "./compile-check.ts";
import { confined, Needs } from "./confinement.ts";
import { faultOf } from "./fault-of.ts";

/** `judged` is null where the check judges every row. */
export type Counted = { failed: number; judged: number | null } | CheckFault;

/** Runs a query for some checks, and gives the figures of its one row. */
type Ask = (checks: CompiledCheck[], query: string) => Promise<Record<string, number>>;

/** Counts each check's failing rows. Those that one row decides share a pass: one for Assay's SQL, one for the user's. */
export async function countFailures(job: Job, checks: CompiledCheck[]): Promise<Map<CompiledCheck, Counted>> {
  const counts = new Map<CompiledCheck, Counted>();
  const own = checks.filter((check) => !check.confined);
  const users = checks.filter((check) => check.confined);

  const askHere: Ask = async (group, query) => {
    const tables = [...needsOf(group)].map(
      async ([table, names]) => `${quoteName(table.name)} AS NOT MATERIALIZED ${await table.relation(names)}`,
    );
    return job.one(`WITH ${(await allSettled(tables)).join(",\n")}\n${query}`);
  };
  const countConfined = (): Promise<void> =>
    confined(job, needsOf(users), async (sandbox) => {
      const ask: Ask = (_group, query) => sandbox.limited((limited) => limited.one(query));
      for (const group of passes(users)) await countGroup(group, ask, counts);
    }).catch((error: unknown) => {
      for (const check of users) counts.set(check, faultOf(error));
    });

  await allSettled<unknown>([
    mapFewAtOnce(passes(own), (group) => countGroup(group, askHere, counts)),
    ...(users.length > 0 ? [countConfined()] : []),
  ]);
  return counts;
}

function needsOf(checks: CompiledCheck[]): Needs {
  const needs = new Needs();
  for (const check of checks) for (const [table, names] of check.needs) needs.add(table, names);
  return needs;
}

function passes(checks: CompiledCheck[]): CompiledCheck[][] {
  const shared = checks.filter(({ count }) => "condition" in count);
  const alone = checks.filter(({ count }) => "query" in count).map((check) => [check]);
  return shared.length > 0 ? [shared, ...alone] : alone;
}

async function countGroup(
  group: CompiledCheck[],
  ask: Ask,
  counts: Map<CompiledCheck, Counted>,
): Promise<void> {
  try {
    const figures = await ask(group, groupQuery(group));
    for (const [at, check] of group.entries())
      counts.set(check, { failed: figures[`#failed${at}`] ?? NaN, judged: figures[`#judged${at}`] ?? null });
  } catch (error) {
    const fault = faultOf(error);
    // One broken check fails the pass that it shares, so each then goes alone.
    for (const check of group) {
      if (group.length === 1) counts.set(check, fault);
      else await countGroup([check], ask, counts);
    }
  }
}

function groupQuery(group: CompiledCheck[]): string {
  const rowsWhere = (condition: string): string => `count(CASE WHEN ${condition} THEN 1 END)`;
  const figures = group.flatMap(({ count, where }, at) => [
    `${"query" in count ? `(${count.query})` : rowsWhere(count.condition)} AS "#failed${at}"`,
    ...(where === null ? [] : [`${rowsWhere(where)} AS "#judged${at}"`]),
  ]);
  const readsRows = group.some(({ count, where }) => "condition" in count || where !== null);
  return `SELECT ${figures.join(",\n  ")}${readsRows ? "\nFROM data" : ""}`;
}
