import { useMemo } from "react";
import { withAccepted } from "../../src-shared/checks/accept.ts";
import type { Report } from "../../src-shared/schema/report.ts";
import type { Setup } from "../../src-shared/schema/setup.ts";

/** The settings that need no new report, so that editing them is no change to discard or to run. */
export function besideReport({ tables, checks, accepted, history }: Setup): Setup {
  return { tables, checks, accepted, history };
}

/** The report under today's acceptances. */
export function useAccepted(report: Report | undefined, { accepted }: Setup): Report | undefined {
  return useMemo(
    () =>
      report && accepted !== report.setup.accepted
        ? withAccepted({ ...report, setup: { ...report.setup, accepted } })
        : report,
    [report, accepted],
  );
}
