import { lstatSync } from "node:fs";
import { realpath, stat } from "node:fs/promises";
import { basename, dirname, join, sep } from "node:path";
import type { FoundFile } from "./found-files.ts";

/** More than any path has names. */
const OWN_NAME_RANK = 10_000;

interface RealFile {
  file: FoundFile;
  /** Its path with every link followed. */
  realPath: string;
  identity: string;
  /** Higher for a path that leans less on links. A folder's own name may be a partition's. */
  rank: number;
}

/** Each file once, however many names lead to it, and under its own name where that is among them. */
export async function withoutLinkedTwins(files: FoundFile[]): Promise<RealFile[]> {
  const folders = [...new Set(files.map(({ path }) => dirname(path)))];
  const realFolders = new Map(folders.map((folder) => [folder, realpath(folder).catch(() => folder)]));
  const real = await Promise.all(
    files.map(async (file) => realFile(file, (await realFolders.get(dirname(file.path))) ?? "")),
  );
  const kept = new Map<string, RealFile>();
  for (const each of real) {
    if (each.rank > (kept.get(each.identity)?.rank ?? -1)) kept.set(each.identity, each);
  }
  return real.filter((each) => kept.get(each.identity) === each);
}

async function realFile(file: FoundFile, realFolder: string): Promise<RealFile> {
  const entry = join(realFolder, basename(file.path));
  try {
    // Waiting for so little costs more than doing it.
    const own = lstatSync(entry, { bigint: true });
    const isLink = own.isSymbolicLink();
    const realPath = isLink ? await realpath(entry) : entry;
    const { nlink, ino } = isLink ? await stat(realPath, { bigint: true }) : own;
    // Hard links in different folders stay apart: tools that save space make them of equal partitions.
    const identity = nlink > 1 ? `${ino} in ${dirname(realPath)}` : realPath;
    return { file, realPath, identity, rank: sharedEnding(file.path, entry) + (isLink ? 0 : OWN_NAME_RANK) };
  } catch {
    // Reading it will say what is wrong.
    return { file, realPath: entry, identity: entry, rank: 0 };
  }
}

/** How many names at the end of two paths are the same. */
function sharedEnding(path: string, other: string): number {
  const [names, others] = [path.split(sep).reverse(), other.split(sep).reverse()];
  const firstUnlike = names.findIndex((name, at) => name !== others[at]);
  return firstUnlike < 0 ? names.length : firstUnlike;
}
