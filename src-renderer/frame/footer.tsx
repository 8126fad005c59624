import type { ReactElement, ReactNode } from "react";
import { commandOf, commandsBy, type CommandId } from "../../src-shared/commands.ts";
import { useActiveCommands, useCommandStack } from "../state/use-commands.ts";
import { KeyCap } from "../ui/key-cap.tsx";

interface FooterProps {
  /** Commands that apply but are not worth their room on this page. */
  hidden?: CommandId[];
  children: ReactNode;
}

export function Footer({ hidden = [], children }: FooterProps): ReactElement {
  const stack = useCommandStack();
  const shown = useActiveCommands().flatMap(({ id, hasKey }) => (hasKey && !hidden.includes(id) ? [id] : []));

  // The keys are a reminder for the keyboard, so Tab passes over them and a click leaves the focus alone.
  const entry = ([word, ids]: [string, CommandId[]]): ReactElement => (
    <span
      key={word}
      className="footer-key"
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => stack.run(ids.at(-1) ?? "keys")}
    >
      {ids.map((id) => (
        <KeyCap key={id} command={id} />
      ))}
      {word}
    </span>
  );
  const pinned = shown.filter((id) => id === "keys" || commandOf(id).key === "Escape");
  const others = shown.filter((id) => !pinned.includes(id));

  return (
    <footer className="footer">
      <div className="footer-keys">{commandsBy("short", others).map(entry)}</div>
      {commandsBy("short", pinned).map(entry)}
      <div className="footer-status">{children}</div>
    </footer>
  );
}
