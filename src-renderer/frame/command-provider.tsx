import { useEffect, useState, useSyncExternalStore, type ReactElement, type ReactNode } from "react";
import { COMMAND_IDS, type CommandId } from "../../src-shared/commands.ts";
import { call } from "../state/call.ts";
import { CommandStack } from "../state/command-stack.ts";
import { CommandStackContext, useActiveCommands } from "../state/use-commands.ts";
import { TYPING } from "../ui/use-first-focus.ts";

const PRESSABLE = "button, summary, a[href]";
const FIELD_COMMANDS: CommandId[] = ["undo", "redo"];
const KEYS_WHILE_TYPING = ["Enter", "Escape", "ArrowUp", "ArrowDown"];

/** Whether the focused control needs this key for itself. */
function belongsToControl(
  { key, ctrlKey, metaKey }: KeyboardEvent,
  target: Element,
  clicked: Element | null,
): boolean {
  if (target.closest("[role=menu]")) return true;
  if (target.matches(TYPING)) return !KEYS_WHILE_TYPING.includes(key);
  if (ctrlKey || metaKey) return key === "c" && getSelection()?.isCollapsed === false;
  if (target.matches("select, input[type=radio]")) return key !== "Enter" && key !== "Escape";
  if (target.matches("input")) return key === " ";
  // A click leaves the focus on its button, but the Enter that follows is meant for the page.
  return target.matches(PRESSABLE) && target !== clicked && (key === "Enter" || key === " ");
}

/** Neither Caps Lock nor Cmd, which hides Shift from `key`, changes a chord. */
function chordKey({ key, shiftKey }: KeyboardEvent): string {
  return shiftKey ? key.toUpperCase() : key.toLowerCase();
}

function isTyping(): boolean {
  return document.activeElement?.matches(TYPING) ?? false;
}

function onFocusMove(listener: () => void): () => void {
  const listening = new AbortController();
  for (const type of ["focusin", "focusout"])
    window.addEventListener(type, listener, { signal: listening.signal });
  return () => listening.abort();
}

/** In a text field, the menu's Undo and Redo are the field's own. On macOS its keys come this way too. */
function runFromMenu(stack: CommandStack, id: CommandId): void {
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- a page has no other way to a field's history
  if (FIELD_COMMANDS.includes(id) && isTyping()) document.execCommand(id);
  else stack.run(id);
}

function listenToKeys(stack: CommandStack): () => void {
  const listening = new AbortController();
  let clicked: Element | null = null;

  function onPointerDown({ target }: PointerEvent): void {
    clicked = target instanceof Element ? target.closest(PRESSABLE) : null;
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Tab") clicked = null;
    if (event.defaultPrevented || event.isComposing) return;
    if (event.altKey && !event.getModifierState("AltGraph")) return;
    if (event.target instanceof Element && belongsToControl(event, event.target, clicked)) return;
    const withControl = (event.ctrlKey && !event.altKey) || event.metaKey;
    const id = stack.commandForKey(withControl ? chordKey(event) : event.key, withControl);
    if (id === undefined) return;
    event.preventDefault();
    // A held Enter must not answer the question that its first press asked, nor a held Backspace empty a list.
    if (!(event.repeat && ["Enter", "Backspace"].includes(event.key))) stack.run(id);
  }

  window.addEventListener("pointerdown", onPointerDown, { signal: listening.signal, capture: true });
  window.addEventListener("keydown", onKeyDown, { signal: listening.signal });
  return () => listening.abort();
}

function MenuFollower(): null {
  const ofField = useSyncExternalStore(onFocusMove, isTyping) ? FIELD_COMMANDS : [];
  const enabled = [...useActiveCommands().map(({ id }) => id), ...ofField].join(" ");
  useEffect(() => void call("menu.enable", { commands: enabled.split(" ") }), [enabled]);
  return null;
}

/** Connects the declared commands to the keyboard and the native menu. */
export function CommandProvider({ children }: { children: ReactNode }): ReactElement {
  const [stack] = useState(() => new CommandStack());
  useEffect(() => listenToKeys(stack), [stack]);
  useEffect(
    () =>
      window.assay.onEvent((event) => {
        const id = event.type === "command" && COMMAND_IDS.find((known) => known === event.command);
        if (id) runFromMenu(stack, id);
      }),
    [stack],
  );
  return (
    <CommandStackContext value={stack}>
      {children}
      <MenuFollower />
    </CommandStackContext>
  );
}
