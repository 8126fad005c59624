import type { FetchPlan } from "../../../src-shared/schema/fetch-plan.ts";
import type { ReadPass } from "../../../src-shared/schema/read-plan.ts";
import { counted, formatBytes, formatCount } from "../../../src-shared/wording/numbers.ts";
import type { ReadSteps } from "./read-steps.ts";

/** Whether objects pass through scratch space, so that each pass would cost a fetch. */
export function streams(fetch: FetchPlan | undefined): boolean {
  return fetch !== undefined && fetch.noCopy !== null && fetch.objects > 0;
}

/** The Read line for remote objects. `passesOver` words the passes, given what they go over. */
export function fetchSummary(
  fetch: FetchPlan,
  steps: ReadSteps,
  passesOver: (what: string) => string,
): string {
  const inScope = `${counted(steps.fileCount, "object")} (${formatBytes(steps.bytes)})`;
  if (fetch.noCopy !== null) {
    const passes = streams(fetch)
      ? `${passesOver(`${inScope} at the source`)} It needs ${formatBytes(fetch.scratchBytes)} of scratch space.`
      : passesOver(`${inScope} fetched on opening`);
    return `No local copy: ${fetch.noCopy}. ${passes}`;
  }
  if (fetch.objects === 0) return `No fetch. ${passesOver(`the local copy of ${inScope}`)}`;
  const held = steps.fileCount - fetch.objects;
  const rest = held === 0 ? "" : `, which already holds the other ${formatCount(held)}`;
  const fetched = `${counted(fetch.objects, "object")} (${formatBytes(fetch.bytes)})`;
  return `1 fetch of ${fetched} to a local copy${rest}. ${passesOver("the copy")}`;
}

export function withFetch(fetch: FetchPlan | undefined, passes: ReadPass[]): ReadPass[] {
  if (fetch === undefined || fetch.objects === 0 || passes.length === 0) return passes;
  const size = { files: fetch.objects, bytes: fetch.bytes };
  if (fetch.noCopy === null) {
    const reason = "Each object is fetched once. Every pass, drill-down and later run reads the copy.";
    return [{ purpose: "Fetch to a local copy", reason, ...size }, ...passes];
  }
  const streamed = `Objects are fetched whole, ${formatBytes(fetch.scratchBytes)} at most at a time, and deleted once read. Rows that do not fit in memory spill to disk besides.`;
  return passes.map((pass) => ({ ...pass, ...size, reason: `${pass.reason} ${streamed}` }));
}
