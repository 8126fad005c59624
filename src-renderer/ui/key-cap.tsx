import type { ReactElement, ReactNode } from "react";
import { commandOf, type CommandId } from "../../src-shared/commands.ts";
import "./controls.css";

const KEY_NAMES: Record<string, string> = {
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowLeft: "←",
  ArrowRight: "→",
  Escape: "Esc",
  PageUp: "PgUp",
  PageDown: "PgDn",
  " ": "Space",
};

function keyName(id: CommandId): string {
  const { key, withControl, accelerator = "" } = commandOf(id);
  const control = window.assay.platform === "darwin" ? "⌘" : "Ctrl+";
  if (key === undefined || (withControl && accelerator)) return accelerator.replace("CmdOrCtrl+", control);
  return withControl ? control + key.toUpperCase() : (KEY_NAMES[key] ?? key);
}

interface KeyCapProps {
  /** Shows this command's key; otherwise the children. */
  command?: CommandId;
  children?: ReactNode;
  /** Keeps the key out of the name of the button that holds it. */
  decorative?: boolean;
}

export function KeyCap({ command, children, decorative }: KeyCapProps): ReactElement {
  return (
    <kbd className="key-cap" aria-hidden={decorative}>
      {command ? keyName(command) : children}
    </kbd>
  );
}
