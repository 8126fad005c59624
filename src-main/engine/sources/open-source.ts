import type { ReadOptions } from "../../../src-shared/schema/read-options.ts";
import { Job } from "../db/job.ts";
import { fingerprintOf } from "./locations/found-files.ts";
import { resolveLocations } from "./locations/resolve-locations.ts";
import { keepFault } from "./many-files/inspect-files.ts";
import { openFiles } from "./open-files.ts";
import type { Source } from "./source.ts";

/** Opens paths, folders, patterns or `-` as one table, reading only schemas and first lines. */
export async function openSource(job: Job, locations: string[], options: ReadOptions = {}): Promise<Source> {
  const found = await resolveLocations(job, locations);
  return Object.assign(await openFiles(job, found, options), {
    async currentFingerprint(): Promise<string | null> {
      // The job that opened the source may have been cancelled since.
      const now = await resolveLocations(new Job(job.database), locations).catch(keepFault);
      return now instanceof Error ? null : fingerprintOf(now);
    },
  });
}
