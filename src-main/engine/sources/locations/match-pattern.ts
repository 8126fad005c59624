import { existsSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { assertFileCount, isPassedOver, refuseVersionedTable } from "./list-folder.ts";

export function isPattern(location: string): boolean {
  return /[*?[{]/.test(location);
}

/** The files and folders that an absolute pattern matches, and the folder where its wildcards start. */
export async function matchPattern(pattern: string): Promise<{ root: string; paths: string[] }> {
  const { glob } = await import("tinyglobby");
  let root = dirname(pattern);
  while (isPattern(root) && !existsSync(root)) root = dirname(root);
  // Brackets are common in file names, and no shell takes them as a group.
  const rest = relative(root, pattern).replaceAll(sep, "/").replace(/[()]/g, "\\$&");
  const matches = await glob(rest, { cwd: root, expandDirectories: false, onlyFiles: rest.includes("**") });
  const kept = matches.filter((match) => !match.split("/").some(isPassedOver));
  assertFileCount(pattern, kept.length);
  const folders = new Set([root]);
  for (const match of kept) {
    for (let folder = dirname(match); folder !== "."; folder = dirname(folder))
      folders.add(join(root, folder));
  }
  folders.forEach(refuseVersionedTable);
  return { root, paths: kept.map((match) => join(root, match)) };
}
