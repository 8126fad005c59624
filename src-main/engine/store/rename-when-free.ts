import { rename } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";

const WAITS_MS = [10, 30, 100, 300, 600, 1000, 2000];
const HELD = ["EPERM", "EACCES", "EBUSY"];

/** Windows refuses a rename while another program, such as a virus scanner or an indexer, holds either file. */
export async function renameWhenFree(from: string, to: string): Promise<void> {
  for (const wait of process.platform === "win32" ? WAITS_MS : []) {
    try {
      await rename(from, to);
      return;
    } catch (error) {
      if (!HELD.includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
      await sleep(wait);
    }
  }
  return rename(from, to);
}
