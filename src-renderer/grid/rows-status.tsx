import { useRef, type ReactElement } from "react";
import type { ErrorData } from "../../src-shared/assay-error.ts";
import type { Progress } from "../../src-shared/progress.ts";
import { counted } from "../../src-shared/wording/numbers.ts";
import { useCommands } from "../state/use-commands.ts";
import { Button } from "../ui/button.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { useFirstFocus } from "../ui/use-first-focus.ts";

interface RowsProgressProps {
  progress: Progress | undefined;
  onCancel: () => void;
}

export function RowsProgress({ progress, onCancel }: RowsProgressProps): ReactElement {
  useCommands({ cancel: onCancel });
  const rowsSeen = progress?.rowsSeen ?? null;
  const parts = [
    progress?.stage ?? "Opening the rows",
    ...(progress?.readsSource ? ["reads the source"] : []),
    ...(rowsSeen === null ? [] : [counted(rowsSeen, "row")]),
  ];
  return (
    <div className="rows-status" data-waiting role="status">
      <p className="digits">{parts.join(" · ")}</p>
      <progress aria-label="Opening the rows" value={progress?.fraction ?? undefined} />
      <Button shortcut="cancel" onClick={onCancel}>
        Cancel
      </Button>
    </div>
  );
}

const TITLES: Partial<Record<ErrorData["code"], string>> = {
  "needs-read": "These rows must be read from the source",
  "source-changed": "The source has changed",
  cancelled: "Cancelled",
};

interface RowsFailureProps {
  failure: ErrorData;
  locate: { label: string; start: () => void } | undefined;
  onRetry: () => void;
  onLeave: (() => void) | undefined;
}

export function RowsFailure({ failure, locate, onRetry, onLeave }: RowsFailureProps): ReactElement {
  const needsRead = failure.code === "needs-read";
  // Trying again would not find a source that has moved.
  const first = needsRead ? undefined : locate;
  useCommands({ readRows: first?.start ?? onRetry, back: onLeave });
  // Otherwise Enter would press again the button that asked for these rows.
  const panel = useRef<HTMLDivElement>(null);
  useFirstFocus(() => panel.current?.focus());
  const actions = (
    <>
      <Button variant="primary" shortcut="readRows" onClick={first?.start ?? onRetry}>
        {first?.label ?? (needsRead ? "Read the rows" : "Try again")}
      </Button>
      {first && <Button onClick={onRetry}>Try again</Button>}
      {onLeave && (
        <Button shortcut="back" onClick={onLeave}>
          {needsRead ? "Read nothing" : "Back"}
        </Button>
      )}
    </>
  );
  return (
    <div ref={panel} className="rows-status" role="alert" tabIndex={-1}>
      <EmptyState title={TITLES[failure.code] ?? "The rows did not open"} action={actions}>
        {failure.message}
      </EmptyState>
    </div>
  );
}
