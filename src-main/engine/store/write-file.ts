import { constants, fstatSync, type BigIntStats } from "node:fs";
import { access, chmod, chown, copyFile, link, open, realpath, rm, stat, writeFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { AssayError } from "../../../src-shared/assay-error.ts";
import { renameWhenFree } from "./rename-when-free.ts";
import { withFolderBeside } from "./scratch-folder.ts";
import { cannotWrite, explainWriteFailure, fileExists } from "./write-failure.ts";

export interface Target {
  path: string;
  replace: boolean;
  /** Files that must never be replaced, under any name. */
  sources?: readonly string[];
  /** The permissions of a new file. One that is replaced keeps its own, and its owner. */
  mode?: number;
}

export function writeTextFile(target: Target, text: string): Promise<void> {
  return writeFileWith(target, (temporaryPath) => writeFile(temporaryPath, text));
}

/** `write` makes a new file beside the target, which takes the target's place only once it is whole. */
export function writeFileWith(
  target: Target,
  write: (temporaryPath: string) => Promise<void>,
): Promise<void> {
  return writeFilesWith([target], ([temporaryPath = ""]) => write(temporaryPath));
}

/** A file that is being written, and where it is to go. */
interface Staged {
  target: Target;
  path: string;
  existing: BigIntStats | null;
  temporaryPath: string;
}

/** As `writeFileWith`, for files that belong together: all of them take their places, in order, or none does. */
export async function writeFilesWith(
  targets: readonly Target[],
  write: (temporaryPaths: string[]) => Promise<void>,
): Promise<void> {
  const places = await assertTargets(targets);
  async function stage(staged: Staged[]): Promise<void> {
    const [target, place] = [targets[staged.length], places[staged.length]];
    if (!target || !place) {
      await write(staged.map(({ temporaryPath }) => temporaryPath));
      for (const file of staged) await finish(file);
      return putInPlace(staged);
    }
    try {
      await withFolderBeside(place.path, (folder) =>
        stage([...staged, { ...place, target, temporaryPath: join(folder, basename(place.path)) }]),
      );
    } catch (error) {
      throw explainWriteFailure(target.path, error);
    }
  }
  await stage([]);
}

async function finish({ target, existing, temporaryPath }: Staged): Promise<void> {
  const mode = existing ? Number(existing.mode) & 0o777 : target.mode;
  await flush(temporaryPath);
  if (existing) await keepOwner(temporaryPath, existing);
  if (mode !== undefined) await chmod(temporaryPath, mode);
}

/** If a later file cannot be moved, this one's place gets back what it held. */
async function putInPlace([file, ...later]: Staged[]): Promise<void> {
  if (!file) return;
  const { target, path, existing, temporaryPath } = file;
  const earlier = existing && later.length > 0 ? `${temporaryPath}.earlier` : null;
  if (earlier) await link(path, earlier).catch(() => copyFile(path, earlier));
  await (target.replace
    ? renameWhenFree(temporaryPath, path)
    : moveWithoutReplacing(temporaryPath, path, target));
  await putInPlace(later).catch(async (error: unknown) => {
    await (earlier ? renameWhenFree(earlier, path) : rm(path));
    throw error;
  });
}

/** As `assertTarget`, and refuses two names for one file. */
export async function assertTargets(
  targets: readonly Target[],
): Promise<Pick<Staged, "path" | "existing">[]> {
  const places = [];
  const seen = new Set<string>();
  for (const target of targets) {
    const place = await assertTarget(target);
    const full = join(await realpath(dirname(place.path)), basename(place.path));
    if (seen.has(full))
      throw cannotWrite(target.path, "it is named twice. Give each file a name of its own.");
    seen.add(full);
    places.push(place);
  }
  return places;
}

/** Refuses a write that is known to fail. Gives the file behind any link, and what is there now. */
export async function assertTarget(target: Target): Promise<{ path: string; existing: BigIntStats | null }> {
  if (target.path === "") throw new AssayError("write-failed", "Give a name for the file.");
  try {
    const existing = await statIfThere(target.path);
    if (existing?.isDirectory() || /[\\/]$/.test(target.path)) {
      throw cannotWrite(target.path, "it is a folder. Give a file name.");
    }
    if (existing) await assertReplaceable(target, existing);
    const path = existing ? await realpath(target.path) : resolve(target.path);
    await access(dirname(path), constants.W_OK);
    return { path, existing };
  } catch (error) {
    throw explainWriteFailure(target.path, error);
  }
}

async function assertReplaceable(target: Target, existing: BigIntStats): Promise<void> {
  if (!existing.isFile()) throw cannotWrite(target.path, "it is not an ordinary file. Choose another name.");
  const named = (target.sources ?? []).map((source) => stat(source, { bigint: true }).catch(() => null));
  for (const other of [standardInput(), ...(await Promise.all(named))]) {
    if (other?.ino === existing.ino && other.dev === existing.dev) {
      throw cannotWrite(
        target.path,
        "it is a source, and Assay never changes a source. Choose another name.",
      );
    }
  }
  if (!target.replace) throw fileExists(target.path);
  await access(target.path, constants.W_OK);
}

/** The shell may have opened a file as standard input, which is then a source whose name Assay never hears. */
function standardInput(): BigIntStats | null {
  try {
    return fstatSync(0, { bigint: true });
  } catch {
    return null;
  }
}

async function statIfThere(path: string): Promise<BigIntStats | null> {
  try {
    return await stat(path, { bigint: true });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return null;
    throw error;
  }
}

/** Only an administrator may give a file away, and only a member may give it to a group. Anyone else keeps it. */
async function keepOwner(path: string, { uid, gid }: BigIntStats): Promise<void> {
  await Promise.allSettled([chown(path, -1, Number(gid)), chown(path, Number(uid), -1)]);
}

async function flush(path: string): Promise<void> {
  const file = await open(path, "r+");
  await file.sync().finally(() => file.close());
}

/** A hard link fails if the name was taken during the write, where a rename would replace that file. */
async function moveWithoutReplacing(from: string, to: string, target: Target): Promise<void> {
  try {
    await link(from, to);
  } catch {
    if (await statIfThere(to)) throw fileExists(target.path);
    // FAT and some network drives have no hard links.
    await renameWhenFree(from, to);
  }
}
