import { isAddress } from "../../../src-shared/address.ts";
import type { ReadOptions } from "../../../src-shared/schema/read-options.ts";
import { Job } from "../db/job.ts";
import { fingerprintOf } from "./locations/found-files.ts";
import { resolveLocations } from "./locations/resolve-locations.ts";
import { keepFault } from "./many-files/inspect-files.ts";
import { openFiles } from "./open-files.ts";
import type { Source } from "./source.ts";
import { Stash } from "./stash.ts";

/** Opens paths, folders, patterns, addresses or `-` as one table, reading only schemas and first lines. */
export async function openSource(
  job: Job,
  locations: string[],
  options: ReadOptions = {},
  stash: Stash = new Stash(),
): Promise<Source> {
  if (locations.some(isAddress))
    return (await import("./remote/open-remote.ts")).openRemote(job, locations, options, stash);
  const { source } = await openFiles(job, await resolveLocations(job, locations, stash), options);
  return Object.assign(source, {
    async currentFingerprint(): Promise<string | null> {
      // The job that opened the source may have been cancelled since.
      const now = await resolveLocations(new Job(job.database), locations, stash).catch(keepFault);
      return now instanceof Error ? null : fingerprintOf(now);
    },
  });
}
