import type { ReactElement } from "react";
import { changesIntent } from "../../state/staged-setup.ts";
import { useWorkspace } from "../../state/use-window.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";

/** Esc and Enter both keep the changes, so that no stray key loses them. */
export function DiscardDialog({ onClose }: { onClose: () => void }): ReactElement {
  const [state, dispatch] = useWorkspace();
  const discard = (keepsIntent: boolean): void => dispatch({ type: "discarded", keepsIntent });
  return (
    <Dialog
      title="Keep your changes?"
      description="You have not run or saved your latest changes to the setup. Checks are kept either way."
      confirm={{ label: "Keep them", onConfirm: onClose }}
      onClose={onClose}
    >
      <div className="field-row">
        <Button onClick={() => discard(false)}>Discard them</Button>
        {changesIntent(state) && <Button onClick={() => discard(true)}>Keep only the column intent</Button>}
      </div>
    </Dialog>
  );
}
