import { useMemo } from "react";
import { cellsRequest } from "../../src-shared/cells/cells-request.ts";
import { withAccepted } from "../../src-shared/checks/accept.ts";
import type { CellsRequest } from "../../src-shared/schema/cells.ts";
import type { RowsRequest } from "../../src-shared/schema/rows.ts";
import { differ } from "../state/staged-setup.ts";
import { useWorkspace } from "../state/use-window.ts";

/** What the last report and the last run of the checks blame, if they numbered their rows as this reading does. */
export function useBlame({
  setup: { read },
  fingerprint,
}: Pick<RowsRequest, "setup" | "fingerprint">): CellsRequest | undefined {
  const [{ lastRun, checksReport, setup }] = useWorkspace();
  const { accepted } = setup;
  const [report, checks] = [lastRun?.report, checksReport];
  const isSame = (run: typeof report | typeof checks): boolean =>
    run?.source.fingerprint === fingerprint && !run.valuesLeftOut && !differ(run.setup.read, read);
  const [sameReport, sameChecks] = [isSame(report) ? report : undefined, isSame(checks) ? checks : undefined];
  return useMemo(
    () =>
      sameReport && sameReport.run.precision !== "metadata"
        ? cellsRequest(withAccepted({ ...sameReport, setup: { ...sameReport.setup, accepted } }), {
            checks: sameChecks,
          })
        : undefined,
    [sameReport, sameChecks, accepted],
  );
}
