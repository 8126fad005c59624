import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const NAME = /^assay-scratch-(\d+)-/;
const open = new Set<string>();
let swept = false;

/** A private folder for spills and converted copies, removed on exit at the latest. */
export function createScratchFolder(): string {
  if (!swept) {
    swept = true;
    sweepLeftovers();
    process.once("exit", () => {
      open.forEach(removeScratchFolder);
    });
  }
  const folder = mkdtempSync(join(tmpdir(), `assay-scratch-${process.pid}-`));
  open.add(folder);
  return folder;
}

export function removeScratchFolder(folder: string): void {
  open.delete(folder);
  try {
    rmSync(folder, { recursive: true, force: true });
  } catch {
    // Another user's folder, or a file still held on Windows: a later start sweeps it.
  }
}

function sweepLeftovers(): void {
  for (const name of readdirSync(tmpdir())) {
    const owner = NAME.exec(name)?.[1];
    if (owner !== undefined && !isRunning(Number(owner))) removeScratchFolder(join(tmpdir(), name));
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}
