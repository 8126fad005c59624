import type { BrowserWindow } from "electron";

const LONG_MS = 500;
// Electron's values for no bar, and for a bar of unknown length.
const NO_BAR = -1;
const UNKNOWN = 2;

export interface TaskbarEntry {
  update: (fraction: number | null) => void;
  end: () => void;
}

/** Shows a window's long calls on its taskbar or dock icon. A quick call shows nothing. */
export class Taskbar {
  private readonly long = new Set<{ fraction: number | null }>();

  constructor(private readonly window: Pick<BrowserWindow, "setProgressBar" | "isDestroyed">) {}

  /** The clock starts at a call's first progress, so one that only waits on a dialog never shows. */
  follow(): TaskbarEntry {
    const call: { fraction: number | null } = { fraction: null };
    let timer: NodeJS.Timeout | undefined;
    return {
      update: (fraction) => {
        call.fraction = fraction;
        timer ??= setTimeout(() => {
          this.long.add(call);
          this.show();
        }, LONG_MS);
        if (this.long.has(call)) this.show();
      },
      end: () => {
        clearTimeout(timer);
        if (this.long.delete(call)) this.show();
      },
    };
  }

  private show(): void {
    const [oldest] = this.long;
    if (!this.window.isDestroyed())
      this.window.setProgressBar(oldest ? (oldest.fraction ?? UNKNOWN) : NO_BAR);
  }
}
