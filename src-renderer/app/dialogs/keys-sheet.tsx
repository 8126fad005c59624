import type { ReactElement } from "react";
import { COMMAND_IDS, commandsBy } from "../../../src-shared/commands.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { KeyCap } from "../../ui/key-cap.tsx";
import "./dialogs.css";

export function KeysSheet({ onClose }: { onClose: () => void }): ReactElement {
  return (
    <Dialog
      title="Keyboard shortcuts"
      description="Single-letter keys are off while you type."
      wide
      onClose={onClose}
    >
      <div className="keys-sheet">
        {commandsBy("group", COMMAND_IDS).map(([group, members]) => (
          <section key={group}>
            <h3 className="section-title">{group}</h3>
            <dl>
              {commandsBy("label", members).map(([label, ids]) => (
                <div key={label}>
                  <dt>{label.replace("…", "")}</dt>
                  <dd>
                    {ids.map((id) => (
                      <KeyCap key={id} command={id} />
                    ))}
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
