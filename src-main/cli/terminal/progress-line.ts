import type { Progress } from "../../../src-shared/progress.ts";
import { counted } from "../../../src-shared/wording/numbers.ts";
import { visibleText } from "../../../src-shared/wording/values.ts";

/** Quick work shows no progress at all, which spares a flicker. */
const QUIET_MS = 200;
const DRAW_EVERY_MS = 100;
const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const ERASE_LINE = "\r\u001b[K";

/** One line on standard error that rewrites itself, shown only on a terminal. */
export class ProgressLine {
  private progress: Progress = { stage: "Opening", readsSource: true, fraction: null, rowsSeen: null };
  private timer: NodeJS.Timeout | undefined;
  private frames = 0;

  constructor() {
    if (process.stderr.isTTY && process.env.TERM !== "dumb") this.drawAfter(QUIET_MS);
  }

  readonly update = (progress: Progress): void => {
    this.progress = progress;
  };

  readonly stop = (): void => {
    clearTimeout(this.timer);
    if (this.frames > 0) process.stderr.write(ERASE_LINE);
    this.frames = 0;
  };

  private drawAfter(milliseconds: number): void {
    this.timer = setTimeout(() => {
      const { stage, fraction, rowsSeen, fetched } = this.progress;
      const parts = [
        `${SPINNER.charAt(this.frames++ % SPINNER.length)} ${visibleText(stage)}`,
        ...(fraction === null ? [] : [`${Math.floor(fraction * 100)}%`]),
        ...(fetched === undefined ? [] : [fetched]),
        ...(rowsSeen === null ? [] : [counted(rowsSeen, "row")]),
      ];
      process.stderr.write(ERASE_LINE + parts.join(" · ").slice(0, (process.stderr.columns || 80) - 1));
      this.drawAfter(DRAW_EVERY_MS);
    }, milliseconds).unref();
  }
}
