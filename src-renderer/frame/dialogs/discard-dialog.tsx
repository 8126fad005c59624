import type { ReactElement } from "react";
import type { Analysis } from "../../state/use-analysis.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";

interface DiscardDialogProps {
  onDiscard: Analysis["discard"];
  onClose: () => void;
}

/** Rules take far longer to write than other settings, so a stray Esc must not lose them. */
export function DiscardDialog({ onDiscard, onClose }: DiscardDialogProps): ReactElement {
  return (
    <Dialog
      title="Keep the column intent?"
      description="No report has used your changes to the key or to the columns’ rules. Any other change is discarded."
      confirm={{ label: "Keep it", onConfirm: () => onDiscard("kept") }}
      onClose={onClose}
    >
      <div>
        <Button onClick={() => onDiscard("discarded")}>Discard it too</Button>
      </div>
    </Dialog>
  );
}
