import { existsSync } from "node:fs";
import type { LocalFile } from "../format.ts";
import { Steps } from "./steps.ts";

/** Gathers the first line of each of a file's first `records` records. Null if they are not there to be read. */
export async function linesAgain(
  file: LocalFile,
  records: number,
  batches: AsyncIterable<number[]>,
): Promise<Steps | null> {
  // A remote object that passed through scratch space is not fetched again for this.
  if (!existsSync(file.path)) return null;
  const lines = new Steps();
  let seen = 0;
  for await (const batch of batches) {
    for (const line of batch) lines.note(++seen, line);
    if (seen >= records) return lines;
  }
  return null;
}
