import { tmpdir } from "node:os";
import { AssayError } from "../../../src-shared/assay-error.ts";

const NO_FOLDER = "there is no such folder. Create it, or choose another.";
const NO_PERMISSION = "you have no permission to write there. Choose another place.";
const DISK_FULL = "the disk is full. Free some space, or choose another disk.";

const REASONS: Record<string, string> = {
  ENOENT: NO_FOLDER,
  ENOTDIR: NO_FOLDER,
  EACCES: NO_PERMISSION,
  EPERM: NO_PERMISSION,
  ENOSPC: DISK_FULL,
  EDQUOT: DISK_FULL,
  EROFS: "the disk is read-only. Choose another place.",
  EISDIR: "it is a folder. Give a file name.",
  EBUSY: "another program has it open. Close it there, or choose another name.",
  ENAMETOOLONG: "the name is too long. Choose a shorter one.",
};

// DuckDB's errors carry the system's words and no code.
const DISK_FULL_WORDS = /No space left on device|Disk quota exceeded|not enough space on the disk/i;

export function cannotWrite(path: string, reason: string, cause?: unknown): AssayError {
  return new AssayError("write-failed", `Cannot write ${path}: ${reason}`, { cause });
}

export function isDiskFull(error: unknown): boolean {
  return error instanceof Error && DISK_FULL_WORDS.test(error.message);
}

export const TEMPORARY_VARIABLE = process.platform === "win32" ? "TEMP" : "TMPDIR";

export function temporaryDiskFull(cause: unknown): AssayError {
  const remedy = `Free some space, or set ${TEMPORARY_VARIABLE} to a folder on another disk.`;
  return cannotWrite(`temporary files in ${tmpdir()}`, `the disk is full. ${remedy}`, cause);
}

export function temporaryFolderFailure(cause: unknown): AssayError {
  if (isDiskFull(cause)) return temporaryDiskFull(cause);
  const remedy = `Set ${TEMPORARY_VARIABLE} to a folder that you can write to.`;
  return cannotWrite(
    `temporary files in ${tmpdir()}`,
    `the folder is missing or closed to you. ${remedy}`,
    cause,
  );
}

export function fileExists(path: string): AssayError {
  return new AssayError("file-exists", `${path} already exists.`);
}

/** Puts a file system's error in plain words, and leaves any other as it is. */
export function explainWriteFailure(path: string, error: unknown): unknown {
  if (error instanceof AssayError || !(error instanceof Error)) return error;
  const { code, syscall } = error as NodeJS.ErrnoException;
  if (isDiskFull(error)) return cannotWrite(path, DISK_FULL, error);
  if (code === undefined || syscall === undefined) return error;
  const isHeld = process.platform === "win32" && syscall === "rename" && code === "EPERM";
  return cannotWrite(
    path,
    REASONS[isHeld ? "EBUSY" : code] ?? `the system refused (${code}). Choose another place.`,
    error,
  );
}
