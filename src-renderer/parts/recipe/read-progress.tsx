import type { ReactElement } from "react";
import type { Progress } from "../../../src-shared/progress.ts";
import "../layout/check-detail.css";

export function ReadProgress({ progress }: { progress: Progress | undefined }): ReactElement {
  const stage = progress?.stage ?? "Reading";
  return (
    <div className="field">
      <p className="form-hint" role="status">
        {progress?.readsSource ? `${stage} · reads the source` : stage}
      </p>
      <progress className="check-progress" aria-label={stage} value={progress?.fraction ?? undefined} />
    </div>
  );
}
