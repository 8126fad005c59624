import type { ReactElement } from "react";
import { useWorkspace } from "../../state/use-window.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";

/** Rules take far longer to write than other settings, so a stray Esc must not lose them. */
export function DiscardDialog({ onClose }: { onClose: () => void }): ReactElement {
  const [, dispatch] = useWorkspace();
  return (
    <Dialog
      title="Keep the column intent?"
      description="No report has used your changes to the key or to the columns’ rules. Any other change is discarded."
      confirm={{ label: "Keep it", onConfirm: () => dispatch({ type: "discarded", keepsIntent: true }) }}
      onClose={onClose}
    >
      <div>
        <Button onClick={() => dispatch({ type: "discarded", keepsIntent: false })}>Discard it too</Button>
      </div>
    </Dialog>
  );
}
