import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium, type Page } from "playwright";
import { expect, onTestFinished } from "vitest";
import { openDisplay } from "../../scripts/display.ts";
import { appArguments } from "../../scripts/electron.ts";
import { ROOT } from "../../scripts/project.ts";
import { presetOpening } from "../app/launch-app.ts";

const ARCH = process.arch === "x64" ? "" : `-${process.arch}`;
const LAYOUT =
  process.platform === "darwin"
    ? {
        folder: `mac${ARCH}`,
        program: "Assay.app/Contents/MacOS/Assay",
        resources: "Assay.app/Contents/Resources",
      }
    : process.platform === "win32"
      ? { folder: `win${ARCH}-unpacked`, program: "Assay.exe", resources: "resources" }
      : { folder: `linux${ARCH}-unpacked`, program: "assay-desktop", resources: "resources" };

/** The unpacked app, copied out of the checkout so that it cannot lean on the node_modules there. */
export class PackagedApp {
  private readonly folder = mkdtempSync(join(tmpdir(), "assay-packaged-"));
  readonly program = join(this.folder, LAYOUT.program);
  readonly resources = join(this.folder, LAYOUT.resources);

  constructor() {
    cpSync(join(ROOT, "release", LAYOUT.folder), this.folder, { recursive: true, verbatimSymlinks: true });
  }

  /** Starts it for one test. The fuses shut out Playwright's Electron driver, so this drives the window alone. */
  async start(...locations: string[]): Promise<Page> {
    const home = mkdtempSync(join(this.folder, "home-"));
    presetOpening(home);
    const display = await openDisplay();
    const switches = appArguments([]).filter((argument) => argument.startsWith("--"));
    const app = spawn(this.program, [...switches, "--remote-debugging-port=0", ...locations], {
      cwd: this.folder,
      env: { ...process.env, ...display.env, ASSAY_HOME: home },
    });
    const exited = once(app, "exit");
    onTestFinished(async () => {
      app.kill();
      await exited;
      display.stop();
    });

    let log = "";
    app.stderr.on("data", (chunk) => (log += String(chunk)));
    await expect.poll(() => log).toMatch(/ws:\S+\s/);
    const browser = await chromium.connectOverCDP(/ws:\S+/.exec(log)?.[0] ?? "");
    const [context] = browser.contexts();
    if (!context) throw new Error("The app has no window.");
    return context.pages()[0] ?? context.waitForEvent("page");
  }

  remove(): void {
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
