import { AssayError, type ErrorData } from "../../../src-shared/assay-error.ts";
import type { Report } from "../../../src-shared/schema/report.ts";
import { formatBytes } from "../../../src-shared/wording/numbers.ts";
import { whyNoSource } from "../../../src-shared/wording/saved-report.ts";
import { mayExist } from "../../engine/store/recents.ts";
import { sourcePaths } from "../../engine/store/report-file.ts";
import type { OpenSource } from "./messages.ts";

/** The source that a saved report names. Whoever wrote the file chose it, so it is withheld until the user agrees. */
export function savedSource(report: Report): OpenSource {
  const { locations, bytes } = report.source;
  const reason = whyNoSource(report);
  const withheld: ErrorData =
    reason === undefined
      ? {
          code: "needs-read",
          message: `A saved report holds no rows. Getting them reads ${locations.join(", ")} (${formatBytes(bytes)}).`,
        }
      : { code: "bad-request", message: reason };
  return { locations, read: report.setup.read, paths: sourcePaths(report), bytes, withheld };
}

/** The user typed no path here, so there is none to correct. */
export function assertNotMoved(locations: readonly string[]): void {
  const gone = locations.find((location) => !mayExist(location));
  if (gone !== undefined)
    throw new AssayError("bad-source", `${gone} is no longer there. Locate it, or put it back.`);
}
