import { useState, type KeyboardEvent, type ReactElement } from "react";
import { visibleText } from "../../../../src-shared/wording/values.ts";
import { Button } from "../../../ui/button.tsx";
import { Chip } from "../../../ui/chip.tsx";
import { Dialog } from "../../../ui/dialog.tsx";
import { TextInput } from "../../../ui/text-input.tsx";

interface MarkersDialogProps {
  initial: readonly string[];
  onApply: (markers: string[]) => void;
  onClose: () => void;
}

/** Each chip is one value, so that no comma has to be taken for a separator: -99,9 is a number in many files. */
export function MarkersDialog({ initial, onApply, onClose }: MarkersDialogProps): ReactElement {
  const [markers, setMarkers] = useState(initial);
  const [text, setText] = useState("");
  const typed = text.trim();
  const all = [...new Set([...markers, ...(typed === "" ? [] : [typed])])];

  function add(): void {
    setMarkers(all);
    setText("");
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Backspace" && text === "" && !event.repeat) setMarkers(markers.slice(0, -1));
    if (event.key !== "Enter" || typed === "") return;
    event.preventDefault();
    add();
  }

  function onConfirm(): void {
    onApply(all);
    onClose();
  }

  return (
    <Dialog
      title="Also missing"
      description="Values to read as missing in every column, such as -999 or unknown. Add them one at a time."
      confirm={{ label: "Apply", onConfirm }}
      onClose={onClose}
    >
      <div className="field-row" onKeyDown={onKeyDown}>
        <TextInput
          label="A value"
          placeholder="One value, then Enter"
          value={text}
          onChange={setText}
          focused
        />
        <Button aria-disabled={typed === ""} onClick={add}>
          Add
        </Button>
      </div>
      <div className="setup-markers" role="group" aria-label="Read as missing">
        {markers.map((marker) => (
          <Chip key={marker} onRemove={() => setMarkers(markers.filter((each) => each !== marker))}>
            {visibleText(marker) || "empty"}
          </Chip>
        ))}
        {markers.length === 0 && <p className="form-hint">None yet.</p>}
      </div>
    </Dialog>
  );
}
