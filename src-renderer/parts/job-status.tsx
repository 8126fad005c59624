import type { ReactElement } from "react";
import { counted } from "../../src-shared/wording/numbers.ts";
import type { Job } from "../state/reduce-jobs.ts";
import { useCommands } from "../state/use-commands.ts";
import { Button } from "../ui/button.tsx";
import "./jobs.css";

export function JobStatus({ job, onCancel }: { job: Job; onCancel: () => void }): ReactElement {
  const { title, progress, finishing } = job;
  // Also while finishing, so that a second Esc does not fall through and leave the page.
  useCommands({ cancel: onCancel });
  const fraction = finishing ? null : (progress?.fraction ?? null);
  const details = progress && [
    progress.fetched ?? (progress.readsSource ? "reads the source" : "reads nothing"),
    ...(progress.rowsSeen === null ? [] : [`${counted(progress.rowsSeen, "row")} seen`]),
  ];

  return (
    <div className="job">
      <p className="digits">
        <strong className="truncated" role="status">
          {finishing ? "Finishing…" : (progress?.stage ?? title)}
        </strong>
        {details && <span className="muted truncated">{details.join(" · ")}</span>}
      </p>
      <Button shortcut="cancel" disabled={finishing} onClick={onCancel}>
        Cancel
      </Button>
      <div
        className="job-bar"
        role="progressbar"
        aria-label={title}
        aria-valuenow={fraction === null ? undefined : Math.round(fraction * 100)}
        style={fraction === null ? undefined : { width: `${fraction * 100}%` }}
      />
    </div>
  );
}
