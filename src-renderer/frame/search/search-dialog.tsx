import { useEffect, useId, useState, type KeyboardEvent, type ReactElement } from "react";
import { commandOf } from "../../../src-shared/commands.ts";
import { counted } from "../../../src-shared/wording/numbers.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { KeyCap } from "../../ui/key-cap.tsx";
import { matching, type SearchEntry } from "./search-entries.ts";
import "./search.css";

const MOST_SHOWN = 100;

interface SearchDialogProps {
  entries: readonly SearchEntry[];
  onPick: (entry: SearchEntry) => void;
  onClose: () => void;
}

export function SearchDialog({ entries, onPick, onClose }: SearchDialogProps): ReactElement {
  const [typed, setTyped] = useState("");
  const [index, setIndex] = useState(0);
  const list = useId();
  const found = matching(entries, typed);
  const shown = found.slice(0, MOST_SHOWN);
  const selected = shown[index];
  const selectedId = `${list}-${index}`;
  useEffect(() => {
    document.getElementById(selectedId)?.scrollIntoView({ block: "nearest" });
  }, [selectedId]);

  function move(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step === undefined || shown.length === 0) return;
    event.preventDefault();
    setIndex((index + step + shown.length) % shown.length);
  }

  const confirm = { label: "Go", disabled: !selected, onConfirm: () => selected && onPick(selected) };
  return (
    <Dialog title="Search" confirm={confirm} onClose={onClose}>
      <div className="field">
        <input
          className="input"
          role="combobox"
          aria-label="Command or column"
          aria-autocomplete="list"
          aria-expanded
          aria-controls={list}
          aria-activedescendant={selected && selectedId}
          placeholder="A command or a column"
          data-autofocus
          spellCheck={false}
          value={typed}
          onChange={(event) => {
            setTyped(event.target.value);
            setIndex(0);
          }}
          onKeyDown={move}
        />
        <div
          id={list}
          className="search-results"
          role="listbox"
          aria-label="Matches"
          onMouseDown={(event) => event.preventDefault()}
        >
          {shown.map((entry, at) => (
            <div
              key={at}
              id={`${list}-${at}`}
              role="option"
              aria-selected={at === index}
              onPointerMove={() => setIndex(at)}
              onClick={() => onPick(entry)}
            >
              <span className="truncated">{entry.label}</span>
              <EntryHint entry={entry} />
            </div>
          ))}
        </div>
        <p className="form-hint" role="status">
          {found.length === 0
            ? "No command or column has that name."
            : counted(found.length, "match", "matches")}
          {found.length > shown.length && `, of which the first ${MOST_SHOWN} are listed`}
        </p>
      </div>
    </Dialog>
  );
}

function EntryHint({ entry }: { entry: SearchEntry }): ReactElement | null {
  if ("column" in entry) return <span className="muted">Column</span>;
  const { key, accelerator } = commandOf(entry.command);
  return (key ?? accelerator) ? <KeyCap command={entry.command} decorative /> : null;
}
