import type { ReactElement } from "react";
import { useWindow, useWorkspace } from "../../state/use-window.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";

/** Stands between Open Setup and changes that are in no file. */
export function ReplaceSetupDialog({ onClose }: { onClose: () => void }): ReactElement {
  const [, dispatch] = useWorkspace();
  const [, toWindow] = useWindow();
  return (
    <Dialog
      title="Save the changes to the setup?"
      description="The setup that you are opening replaces this one, whose changes are in no file."
      confirm={{ label: "Save…", onConfirm: () => toWindow({ type: "dialog-opened", dialog: "save-setup" }) }}
      onClose={onClose}
    >
      <div>
        <Button onClick={() => dispatch({ type: "offered-setup-taken" })}>Don’t save</Button>
      </div>
    </Dialog>
  );
}
