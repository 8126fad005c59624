import { existsSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { assertFileCount, isPassedOver } from "./list-folder.ts";

export function isPattern(location: string): boolean {
  return /[*?[{]/.test(location);
}

const EXTENSION = /\.(\w+|\{[\w.,]+\})(\.(gz|zst))?$/i;

/** Brackets are common in file names, and no shell takes them as a group. An extension means the same in any case. */
export function asGlob(pattern: string): string {
  const inAnyCase = (letter: string): string => `[${letter.toLowerCase()}${letter.toUpperCase()}]`;
  return pattern
    .replace(/[()]/g, "\\$&")
    .replace(EXTENSION, (extension) => extension.replace(/[a-z]/gi, inAnyCase));
}

/** The files and folders that an absolute pattern matches, and the folder where its wildcards start. */
export async function matchPattern(pattern: string): Promise<{ root: string; paths: string[] }> {
  const { glob } = await import("tinyglobby");
  let root = dirname(pattern);
  while (isPattern(root) && !existsSync(root)) root = dirname(root);
  const rest = asGlob(relative(root, pattern).replaceAll(sep, "/"));
  const matches = await glob(rest, { cwd: root, expandDirectories: false, onlyFiles: rest.includes("**") });
  const kept = matches.filter((match) => !match.split("/").some(isPassedOver));
  assertFileCount(pattern, kept.length);
  return { root, paths: kept.map((match) => join(root, match)) };
}
