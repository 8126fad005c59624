import { readdir, realpath, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { AssayError } from "../../../../src-shared/assay-error.ts";
import { formatCount } from "../../../../src-shared/wording/numbers.ts";
import type { Job } from "../../db/job.ts";
import { LIMITS } from "../limits.ts";
import { unreadable } from "../source-errors.ts";
import type { Structure } from "../source.ts";

/** Hidden files, writers' markers such as `_SUCCESS`, and the lock and index files of Office and Windows. */
export function isPassedOver(name: string): boolean {
  return /^(\.|_[^=]*$|~\$)|\.crc$|_\$folder\$$|^(thumbs\.db|desktop\.ini)$/i.test(name);
}

export function assertFileCount(location: string, files: number): void {
  if (files <= LIMITS.files) return;
  throw new AssayError(
    "over-limit",
    `${location} holds more than ${formatCount(LIMITS.files)} files, which is the limit. Open a folder inside it, or use a narrower pattern.`,
  );
}

/** With numbers in the order of their value, so that part-2 comes before part-10. */
export function inNameOrder<Item>(items: Item[], nameOf: (item: Item) => string): Item[] {
  if (items.length < 2) return items;
  const byName = new Intl.Collator("en", { numeric: true });
  return items.sort((a, b) => byName.compare(nameOf(a), nameOf(b)) || (nameOf(a) < nameOf(b) ? -1 : 1));
}

/** The paths of the files at any depth. A folder inside that cannot be listed is added to `limits`. */
export async function listFolder(job: Job, root: string, limits: Structure["limits"]): Promise<string[]> {
  const paths: string[] = [];
  const linked: string[] = [];
  const visited = new Set<string>();

  async function visit(folder: string): Promise<void> {
    job.stopIfCancelled();
    // A link can lead back to a folder above it.
    const real = await realpath(folder);
    if (visited.has(real)) return;
    visited.add(real);
    const entries = await readdir(folder, { withFileTypes: true });
    for (const entry of entries) {
      if (isPassedOver(entry.name)) continue;
      const path = join(folder, entry.name);
      try {
        const target = entry.isSymbolicLink() ? await stat(path) : entry;
        if (entry.isDirectory()) await visit(path);
        else if (target.isDirectory()) linked.push(path);
        else if (target.isFile()) assertFileCount(root, paths.push(path));
      } catch (error) {
        if (error instanceof AssayError) throw error;
        limits.push({ subject: entry.name, reason: unreadable(path, error).message });
      }
    }
  }

  await visit(root).catch((error: unknown) => {
    throw error instanceof AssayError ? error : unreadable(root, error);
  });
  // Links come last, so that a folder goes by its own name, which may be a partition's.
  for (const path of linked) {
    await visit(path).catch((error: unknown) => {
      if (error instanceof AssayError) throw error;
      limits.push({ subject: basename(path), reason: unreadable(path, error).message });
    });
  }
  return paths;
}
