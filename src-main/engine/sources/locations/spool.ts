import { createHash } from "node:crypto";
import { createReadStream, createWriteStream } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import type { Job } from "../../db/job.ts";
import { badSource, unreadable } from "../source-errors.ts";
import type { Stash } from "../stash.ts";
import type { FoundFile } from "./found-files.ts";

export const STANDARD_INPUT = "-";

/** Standard input or a pipe as a file. */
export function spool(job: Job, location: string, { spooled }: Stash): Promise<FoundFile> {
  const copy = spooled.get(location) ?? copyToScratch(job, location);
  spooled.set(location, copy);
  return copy;
}

async function copyToScratch(job: Job, location: string): Promise<FoundFile> {
  const isInput = location === STANDARD_INPUT;
  if (isInput && process.stdin.isTTY) {
    throw badSource("Nothing is piped to standard input. Pipe a table in, or give a file's path.");
  }
  const name = isInput ? "standard input" : location;
  const path = join(job.database.scratchFolder, job.database.newName("input"));
  const hash = createHash("sha256");
  const output = createWriteStream(path);
  try {
    await pipeline(
      isInput ? process.stdin : createReadStream(location),
      async function* (chunks: AsyncIterable<Buffer>) {
        for await (const chunk of chunks) {
          hash.update(chunk);
          yield chunk;
        }
      },
      output,
      { signal: job.options.signal },
    );
  } catch (error) {
    job.stopIfCancelled();
    throw unreadable(name, error);
  }
  return { path, name, bytes: output.bytesWritten, version: hash.digest("hex"), named: true, copy: true };
}
