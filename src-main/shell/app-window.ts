import { app, BrowserWindow, nativeImage, nativeTheme } from "electron";
import icon from "../../assets/icon.png?inline";
import type { ShellEvent } from "../../src-shared/ipc/contract.ts";
import { clearRecents, listRecents } from "../engine/store/recents.ts";
import { AppMenu } from "./app-menu.ts";
import { APP_ORIGIN } from "./app-session.ts";
import { BUILT } from "./built-files.ts";
import { EngineSupervisor } from "./engine-supervisor.ts";
import { sendEvent, serveWindow } from "./ipc-guard.ts";
import { UserPaths } from "./user-paths.ts";
import { windowHandlers } from "./window-handlers.ts";

/** The window, with its engine and its menu. */
export class AppWindow {
  readonly engine = new EngineSupervisor((message) => this.send({ type: "engine-stopped", message }));
  private readonly paths = new UserPaths();
  private readonly menu: AppMenu = new AppMenu({
    command: (command) => this.send({ type: "command", command }),
    open: (locations) => this.open(locations),
    clearRecents: () => void clearRecents().then(() => this.menu.showRecents([]), console.error),
  });
  private readonly window = createWindow();
  private readonly page = this.window.webContents;
  /** Events wait here until the page listens. */
  private held: ShellEvent[] | null = [];

  constructor() {
    const { window, engine, menu, paths } = this;
    const handlers = windowHandlers({ window, engine, menu, paths, onReady: () => this.sendHeld() });
    serveWindow(this.page, handlers, (dropped) => this.open(dropped));
    this.page.on("did-navigate", () => (this.held ??= []));
    this.page.on("render-process-gone", (_event, { reason }) => {
      // A page that dies before it is ready would do so again, without end.
      if (reason !== "clean-exit" && !this.held) setImmediate(() => this.reload());
    });
    void window.loadURL(`${APP_ORIGIN}/index.html`).catch(console.error);
    void listRecents().then((recents) => menu.showRecents(recents));
  }

  /** Asks the page to open what the user chose outside it. */
  open(locations: string[]): void {
    if (locations.length > 0) this.send({ type: "open", locations: this.paths.choose(locations) });
  }

  reload(): void {
    if (!this.page.isDestroyed()) this.page.reload();
  }

  private send(event: ShellEvent): void {
    if (this.held) this.held.push(event);
    else sendEvent(this.page, event);
  }

  private sendHeld(): void {
    const events = this.held ?? [];
    this.held = null;
    for (const event of events) this.send(event);
  }
}

function createWindow(): BrowserWindow {
  const window = new BrowserWindow({
    title: "Assay",
    // Windows and macOS take the icon from the packaged app.
    icon: process.platform === "linux" ? nativeImage.createFromDataURL(icon) : undefined,
    width: 1280,
    height: 820,
    minWidth: 900,
    minHeight: 600,
    backgroundColor: nativeTheme.shouldUseDarkColors ? "#16181d" : "#ffffff",
    webPreferences: {
      preload: BUILT.preload,
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      webviewTag: false,
      spellcheck: false,
      devTools: !app.isPackaged,
    },
  });
  window.on("page-title-updated", (event) => event.preventDefault());
  return window;
}
