import type { Report } from "../schema/report.ts";

/** Accepting a finding, or choosing a segment as baseline, gives a new report of the same measurements. */
export function isSameRun({ run }: Report, other: Report | undefined): boolean {
  return run.startedAt === other?.run.startedAt && run.seconds === other.run.seconds;
}
