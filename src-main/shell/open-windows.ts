import { clearRecents, listRecents } from "../engine/store/recents.ts";
import { AppMenu } from "./app-menu.ts";
import { AppWindow } from "./app-window.ts";
import { windowHandlers } from "./window-handlers.ts";
import { nextPlace } from "./window-place.ts";

/** Every window, and the one menu, which follows the window in front. */
export class OpenWindows {
  /** The one in front comes first. */
  private windows: AppWindow[] = [];
  private stopped: Promise<unknown> = Promise.resolve();
  private readonly menu = new AppMenu({
    command: (command) => {
      if (command === "newWindow") this.create([]);
      else this.front().send({ type: "command", command });
    },
    open: (locations) => this.front().open(locations),
    clearRecents: () => void clearRecents().then(() => this.showRecents(), console.error),
  });

  constructor() {
    void this.showRecents();
  }

  create(locations: string[]): AppWindow {
    const created: AppWindow = new AppWindow(
      nextPlace(this.windows[0]?.window),
      {
        commandsChanged: () => this.followFront(),
        recentsChanged: () => this.showRecents(),
        newWindow: (chosen) => void this.create(chosen),
      },
      windowHandlers,
    );
    created.window.on("focus", () => this.putInFront(created));
    created.window.on("closed", () => {
      this.windows = this.windows.filter((other) => other !== created);
      this.stopped = Promise.all([this.stopped, created.engine.stop()]);
      this.followFront();
    });
    this.putInFront(created);
    created.open(locations);
    return created;
  }

  /** On macOS the app outlives its last window, so there may be one to make. */
  front(): AppWindow {
    return this.windows[0] ?? this.create([]);
  }

  /** What comes from outside never takes a dataset's place: it goes to its own window, an empty one or a new one. */
  show(locations: string[]): void {
    const holding =
      locations.length === 0 ? this.front() : this.windows.find((each) => each.holds(locations));
    const chosen = holding ?? this.windows.find((each) => each.isEmpty()) ?? this.create([]);
    if (!holding) chosen.open(locations);
    if (chosen.window.isMinimized()) chosen.window.restore();
    chosen.window.focus();
    this.putInFront(chosen);
  }

  reload(): void {
    for (const window of this.windows) window.reload();
  }

  /** Settles once the engine of every closed window has cleaned up. */
  enginesStopped(): Promise<unknown> {
    return this.stopped;
  }

  private putInFront(window: AppWindow): void {
    this.windows = [window, ...this.windows.filter((other) => other !== window)];
    this.followFront();
  }

  private followFront(): void {
    this.menu.enable(this.windows[0]?.commands);
  }

  private async showRecents(): Promise<void> {
    this.menu.showRecents(await listRecents());
  }
}
