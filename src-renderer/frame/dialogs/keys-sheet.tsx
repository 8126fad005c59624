import type { ReactElement } from "react";
import {
  COMMAND_GROUPS,
  COMMAND_IDS,
  commandOf,
  commandsBy,
  sentenceOf,
  type CommandId,
} from "../../../src-shared/commands.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { KeyCap } from "../../ui/key-cap.tsx";
import "./keys-sheet.css";

function membersOf(group: string): CommandId[] {
  return COMMAND_IDS.filter((id) => commandOf(id).group === group);
}

export function KeysSheet({ onClose }: { onClose: () => void }): ReactElement {
  return (
    <Dialog
      title="Keyboard shortcuts"
      description="Single-letter keys are off while you type."
      wide
      onClose={onClose}
    >
      <div className="keys-sheet">
        {COMMAND_GROUPS.map((group) => (
          <section key={group}>
            <h3 className="section-title">{group}</h3>
            <dl>
              {commandsBy("label", membersOf(group)).map(([label, ids]) => (
                <div key={label}>
                  <dt>{sentenceOf(label)}</dt>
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
