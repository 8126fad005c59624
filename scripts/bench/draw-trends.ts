import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { _electron, type Page } from "playwright";
import { openDisplay } from "../display.ts";
import { appArguments, provideElectron } from "../electron.ts";
import { APP_TARGETS, buildTargets } from "../targets.ts";

const COLUMNS = 200;
const DAYS = 3_000;
const ROWS_A_DAY = 30;
const RUN_TIMEOUT_MS = 600_000;

const NUMBERS = Array.from(
  { length: COLUMNS - 1 },
  (_, at) => `CASE WHEN hash(i, ${at}) % 20 > 0 THEN (hash(${at}, i) % 1000)::INTEGER END AS n${at}`,
);

/** Every column has missing values on most days, so that no line is quick to rank or to draw. */
export const WIDE_DAYS = `
  SELECT DATE '2015-01-01' + (i // ${ROWS_A_DAY})::INTEGER AS day, ${NUMBERS.join(", ")}
  FROM range(${DAYS * ROWS_A_DAY}) AS numbers(i)`;

// Text, because it runs in the page. A task that is queued in a frame runs once that frame is painted.
const DRAW = `(async () => {
  const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  await painted();
  const start = performance.now();
  dispatchEvent(new KeyboardEvent("keydown", { key: "4" }));
  do await painted();
  while (document.querySelectorAll(".spark-series").length < 2);
  return (performance.now() - start) / 1000;
})()`;

let built: Promise<void> | undefined;

async function drawTrends(page: Page): Promise<number> {
  await page.getByRole("combobox", { name: "Grain", exact: true }).click();
  await page.getByRole("menuitemradio", { name: "By day" }).click();
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await page.getByRole("region", { name: "Coverage" }).waitFor({ timeout: RUN_TIMEOUT_MS });
  const seconds = await page.evaluate<number>(DRAW);
  await page.getByText(`${DAYS.toLocaleString("en-US")} segments by day`).waitFor();
  return seconds;
}

/** In the real app, from the first press of 4 on a report of 200 columns and 3,000 days until Trends is painted. */
export async function timeTrends(path: string): Promise<number> {
  await (built ??= buildTargets(APP_TARGETS));
  const home = mkdtempSync(join(tmpdir(), "assay-home-"));
  const display = await openDisplay();
  try {
    const app = await _electron.launch({
      executablePath: provideElectron().executable,
      args: appArguments([path]),
      env: { ...(process.env as Record<string, string>), ...display.env, ASSAY_HOME: home },
    });
    return await app
      .firstWindow()
      .then(drawTrends)
      .finally(() => app.close());
  } finally {
    display.stop();
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  }
}
