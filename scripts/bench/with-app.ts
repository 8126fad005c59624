import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { _electron, type ElectronApplication, type Page } from "playwright";
import { presetOpening } from "../../test/app/launch-app.ts";
import { openDisplay } from "../display.ts";
import { appArguments, provideElectron } from "../electron.ts";
import { APP_TARGETS, buildTargets } from "../targets.ts";

const TIMEOUT_MS = 600_000;

export interface RunningApp {
  app: ElectronApplication;
  page: Page;
  /** By `performance.now()`. */
  launchedAt: number;
}

let built: Promise<void> | undefined;

/** Starts the real app with a new home folder. */
export async function withApp<T>(files: string[], time: (running: RunningApp) => Promise<T>): Promise<T> {
  await (built ??= buildTargets(APP_TARGETS));
  const home = mkdtempSync(join(tmpdir(), "assay-home-"));
  presetOpening(home);
  const display = await openDisplay();
  const executablePath = provideElectron().executable;
  const env = { ...(process.env as Record<string, string>), ...display.env, ASSAY_HOME: home };
  const launchedAt = performance.now();
  const app = await _electron.launch({ executablePath, args: appArguments(files), env });
  try {
    const page = await app.firstWindow();
    page.setDefaultTimeout(TIMEOUT_MS);
    return await time({ app, page, launchedAt });
  } finally {
    // Closing would ask about the changed setup.
    await app.evaluate(({ app: electron }) => electron.exit()).catch(() => undefined);
    await app.close();
    display.stop();
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** Page script that resolves once the next frame is painted, as a task queued in a frame runs after it. */
export const PAINTED = "new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))";

/** Seconds, by the page's clock, from a key press until a condition in page script holds and is painted. */
export function timeKey(page: Page, key: string, until: string): Promise<number> {
  return page.evaluate<number>(`(async () => {
    await ${PAINTED};
    const start = performance.now();
    dispatchEvent(new KeyboardEvent("keydown", { key: ${JSON.stringify(key)} }));
    do await ${PAINTED};
    while (!(${until}));
    return (performance.now() - start) / 1000;
  })()`);
}
