import type { Page } from "playwright";
import type { Timing } from "./peers.ts";
import { PAINTED, timeKey, withApp, type RunningApp } from "./with-app.ts";

const SCROLL_STEPS = 60;

/** Looks at every frame, since Playwright's own waits back off to half a second. */
function until(page: Page, condition: string): Promise<unknown> {
  return page.evaluate(`(async () => { while (!(${condition})) await ${PAINTED}; })()`);
}

async function shown(page: Page, selector: string): Promise<void> {
  await page.waitForURL((url) => url.protocol !== "about:");
  await until(page, `document.querySelector(${JSON.stringify(selector)})`);
}

async function runSample(page: Page): Promise<void> {
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await page.getByRole("region", { name: "Coverage" }).waitFor();
}

async function runEveryRow({ app, page }: RunningApp): Promise<Timing> {
  await runSample(page);
  await page.keyboard.press("f");
  await page.getByRole("dialog").waitFor();
  const start = performance.now();
  await page.keyboard.press("Enter");
  await until(page, `document.querySelector("header").innerText.includes("Every row read")`);
  const seconds = (performance.now() - start) / 1000;
  const processes = await app.evaluate(({ app: electron }) => electron.getAppMetrics());
  const engine = processes.find(({ name }) => name === "Assay Engine");
  if (!engine) throw new Error("The engine is not running.");
  return { seconds, peakBytes: engine.memory.peakWorkingSetSize * 1024 };
}

/** Until the welcome page offers its examples. It includes attaching the debugger that drives the app. */
export function timeLaunch(): Promise<number> {
  return withApp([], async ({ page, launchedAt }) => {
    await shown(page, '[aria-label="Examples"] button');
    return (performance.now() - launchedAt) / 1000;
  });
}

/** From choosing a file to its first rows. */
export function timeOpen(path: string): Promise<number> {
  return withApp([], async ({ app, page }) => {
    await shown(page, '[aria-label="Examples"] button');
    await page.waitForTimeout(1000);
    const start = performance.now();
    await app.evaluate(
      ({ app: electron }, file) => electron.emit("open-file", { preventDefault: Object }, file),
      path,
    );
    await shown(page, '[role="gridcell"]');
    return (performance.now() - start) / 1000;
  });
}

/** From Overview to Columns, the first time. */
export function timePageChange(path: string): Promise<number> {
  return withApp([path], async ({ page }) => {
    await runSample(page);
    return timeKey(page, "2", 'document.querySelector(".columns-page")');
  });
}

/** From the confirmation to the report, with the peak memory of the engine's process. */
export function timeEveryRow(path: string): Promise<Timing> {
  return withApp([path], runEveryRow);
}

/** The same, under the memory limit that Settings holds. */
export function timeEveryRowIn1GiB(path: string): Promise<Timing> {
  return withApp([], async (running) => {
    const { app, page } = running;
    await shown(page, '[aria-label="Examples"] button');
    await page.evaluate(`assay.call(-1, "settings.change", { memoryLimit: ${1024 ** 3} })`);
    await app.evaluate(
      ({ app: electron }, file) => electron.emit("open-file", { preventDefault: Object }, file),
      path,
    );
    return runEveryRow(running);
  });
}

/** The window's longest task while the Rows page is scrolled to its far corner. Under 50 ms, none is reported: 0. */
export function timeScrolling(path: string): Promise<number> {
  return withApp([path], async ({ page }) => {
    await page.getByRole("button", { name: "Run", exact: true }).waitFor();
    await page.keyboard.press("v");
    await page.getByRole("button", { name: "Read the rows" }).click();
    await shown(page, '[role="gridcell"]');
    await page.waitForTimeout(1000);
    return page.evaluate<number>(`(async () => {
      let longest = 0;
      new PerformanceObserver((tasks) => {
        for (const { duration } of tasks.getEntries()) longest = Math.max(longest, duration);
      }).observe({ type: "longtask" });
      const grid = [...document.querySelectorAll("main *")].reduce((a, b) => (b.scrollHeight - b.clientHeight > a.scrollHeight - a.clientHeight ? b : a));
      for (let step = 1; step <= ${SCROLL_STEPS}; step++) {
        grid.scrollTo((grid.scrollWidth * step) / ${SCROLL_STEPS}, (grid.scrollHeight * step) / ${SCROLL_STEPS});
        await new Promise((resolve) => setTimeout(resolve, 50));
        await ${PAINTED};
      }
      if (grid.scrollTop === 0) throw new Error("Nothing was scrolled.");
      const found = longest;
      // A long task on purpose shows that 0 does not mean a deaf observer.
      longest = 0;
      setTimeout(() => { for (const start = performance.now(); performance.now() - start < 80; ); });
      await new Promise((resolve) => setTimeout(resolve, 300));
      if (longest === 0) throw new Error("Long tasks are not reported.");
      return found / 1000;
    })()`);
  });
}
