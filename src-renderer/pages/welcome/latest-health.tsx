import { useQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { healthLine } from "../../../src-shared/checks/wording.ts";
import { HEALTH_STANDINGS } from "../../parts/rules/state-mark.tsx";
import { call } from "../../state/call.ts";
import { runTime } from "../../state/shown-runs.ts";
import { SeverityMark } from "../../ui/severity-mark.tsx";
import "./latest-health.css";

/** For the welcome page: how each saved setup's last run went. A line opens that run's source with its setup. */
export function LatestHealth({
  onOpen,
}: {
  onOpen: (locations: string[], setupPath: string) => void;
}): ReactElement | null {
  const { data: runs = [] } = useQuery({
    queryKey: ["history", "latest"],
    queryFn: () => call("history.latest", undefined),
    refetchOnWindowFocus: true,
  });
  if (runs.length === 0) return null;
  return (
    <section aria-label="Latest health">
      <h2 className="section-title">Latest health</h2>
      <div className="latest-health">
        {runs.map(
          ({ setupPath, ...run }) =>
            setupPath !== null && (
              <button
                key={setupPath}
                type="button"
                className="welcome-recent"
                title={[setupPath, ...run.source.locations].join("\n")}
                onClick={() => onOpen(run.source.locations, setupPath)}
              >
                <SeverityMark severity={HEALTH_STANDINGS[run.health]} />
                <strong className="truncated">{setupPath.split(/[\\/]/).at(-1)}</strong>
                <span className="muted truncated">{healthLine(run)}</span>
                <time className="muted">{runTime(run)}</time>
              </button>
            ),
        )}
      </div>
    </section>
  );
}
