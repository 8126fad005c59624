import { randomBytes } from "node:crypto";
import { mkdirSync, mkdtempSync, readdirSync, readlinkSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { temporaryFolderFailure } from "../store/write-failure.ts";

const NAME = /^assay-(scratch|writing)-(\d+)-/;
const open = new Set<string>();
let started = false;

/** A private folder for spills and converted copies, removed on exit at the latest. */
export function createScratchFolder(): string {
  start();
  try {
    const folder = mkdtempSync(join(tmpdir(), `assay-scratch-${process.pid}-`));
    open.add(folder);
    return folder;
  } catch (error) {
    throw temporaryFolderFailure(error);
  }
}

/**
 * Lends `work` a private folder beside `path`, as a rename is atomic only within one file system.
 * A link in the temporary folder lets the next start find it, if this process is killed.
 */
export async function withFolderBeside(path: string, work: (folder: string) => Promise<void>): Promise<void> {
  start();
  const name = `assay-writing-${process.pid}-${randomBytes(6).toString("hex")}`;
  const [folder, link] = [join(dirname(path), `.${name}`), join(tmpdir(), name)];
  open.add(folder).add(link);
  try {
    // The write matters more than the link, so a full temporary folder does not stop it.
    attempt(() => symlinkSync(folder, link, "junction"));
    mkdirSync(folder, { mode: 0o700 });
    await work(folder);
  } finally {
    [folder, link].forEach(removeScratchFolder);
  }
}

export function removeScratchFolder(folder: string): void {
  open.delete(folder);
  // Another user's folder, or a file still held on Windows, waits for a later start.
  attempt(() => rmSync(folder, { recursive: true, force: true }));
}

/** Removes what killed processes left. */
export function sweepLeftovers(): void {
  for (const name of attempt(() => readdirSync(tmpdir())) ?? []) {
    const [, kind, owner] = NAME.exec(name) ?? [];
    if (owner === undefined || isRunning(Number(owner))) continue;
    const path = join(tmpdir(), name);
    const linked = kind === "writing" ? attempt(() => readlinkSync(path)) : undefined;
    // Anyone can put a link here, so it is followed only to a folder of its own name.
    if (linked !== undefined && basename(linked) === `.${name}`) removeScratchFolder(linked);
    removeScratchFolder(path);
  }
}

function start(): void {
  if (started) return;
  started = true;
  sweepLeftovers();
  process.once("exit", () => {
    open.forEach(removeScratchFolder);
  });
}

function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}
