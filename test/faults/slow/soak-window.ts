import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { CDPSession } from "playwright";
import { launchApp, type LaunchedApp } from "../../app/launch-app.ts";

const ROUNDS = 200;
/** Memory is compared from here on, once code is compiled and the allocators have their pools. */
const WARM = 50;
const ROWS = 5000;

type Reading = Record<
  "residentMiB" | "pageHeapMiB" | "nodes" | "listeners" | "handles" | "temporaryFiles",
  number
>;

/** The same rounds in the built app. Each opening closes the dataset before it. */
export async function soakWindow(folder: string): Promise<void> {
  const temporary = join(folder, "window-temporary");
  mkdirSync(temporary);
  const lines = Array.from({ length: ROWS }, (_, at) => `${at},${at % 5 ? at % 90 : ""}`);
  const launched = await launchApp({ env: { TMPDIR: temporary, TEMP: temporary } });
  const readings: Record<number, Reading> = {};
  let cancelled = 0;
  try {
    const devTools = await launched.page.context().newCDPSession(launched.page);
    for (let round = 1; round <= ROUNDS; round++) {
      const name = `round-${round}.csv`;
      writeFileSync(join(folder, name), ["id,amount", ...lines].join("\n"));
      await launched.stubOpenDialog([join(folder, name)]);
      cancelled += await use(launched, name);
      if (round % WARM === 0) readings[round] = await read(launched, devTools, temporary);
    }
  } finally {
    await launched.close();
  }
  console.table(readings);
  console.log(`${cancelled} of ${ROUNDS} runs in the window were cancelled in time.`);

  const grown = (figure: keyof Reading): number => readings[ROUNDS]![figure] - readings[WARM]![figure];
  assert.deepEqual(launched.errors, []);
  assert.ok(cancelled > ROUNDS / 2, "Too few runs were cancelled.");
  assert.ok(grown("temporaryFiles") <= 0, "Temporary files grew.");
  // A leak of one a round would be 150. A few come and go with what the window last drew.
  for (const figure of ["handles", "nodes", "listeners"] as const)
    assert.ok(grown(figure) < 50, `The ${figure} grew.`);
  assert.ok(grown("pageHeapMiB") < 10, "The page's heap grew.");
  assert.ok(grown("residentMiB") < 128, "Memory grew.");
}

/** Opens, cancels a run, then runs and opens rows. Gives 1 if the cancel was in time. */
async function use({ page, clickMenu }: LaunchedApp, name: string): Promise<number> {
  const header = page.getByRole("banner");
  await clickMenu("open");
  await header.getByRole("heading", { name }).waitFor();
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
  await header.getByRole("progressbar").waitFor({ state: "detached" });
  const isCancelled = await page.getByRole("grid", { name: "First rows" }).isVisible();
  if (isCancelled) await page.keyboard.press("Enter");
  await page.getByRole("option", { name: /Missing values/ }).waitFor();
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name: "1,000 of 5,000 rows" }).waitFor();
  return Number(isCancelled);
}

async function read({ app }: LaunchedApp, devTools: CDPSession, temporary: string): Promise<Reading> {
  await devTools.send("HeapProfiler.collectGarbage");
  const { usedSize } = await devTools.send("Runtime.getHeapUsage");
  const { nodes, jsEventListeners } = await devTools.send("Memory.getDOMCounters");
  const processes = await app.evaluate(({ app }) => app.getAppMetrics());
  const handles = processes.map(({ pid }) => `/proc/${pid}/fd`).filter(existsSync);
  return {
    residentMiB: Math.round(processes.reduce((sum, { memory }) => sum + memory.workingSetSize, 0) / 1024),
    pageHeapMiB: Math.round(usedSize / 1024 ** 2),
    nodes,
    listeners: jsEventListeners,
    handles: handles.flatMap((path) => readdirSync(path)).length,
    temporaryFiles: readdirSync(temporary, { recursive: true }).length,
  };
}
