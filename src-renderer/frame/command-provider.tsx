import { useEffect, useState, type ReactElement, type ReactNode } from "react";
import { COMMAND_IDS } from "../../src-shared/commands.ts";
import { call } from "../state/call.ts";
import { CommandStack } from "../state/command-stack.ts";
import { CommandStackContext, useActiveCommands } from "../state/use-commands.ts";
import { TYPING } from "../ui/use-first-focus.ts";

const PRESSABLE = "button, summary, a[href]";
const KEYS_WHILE_TYPING = ["Enter", "Escape", "ArrowUp", "ArrowDown"];

/** Whether the focused control needs this key for itself. */
function belongsToControl(
  { key, ctrlKey, metaKey }: KeyboardEvent,
  target: Element,
  clicked: Element | null,
): boolean {
  if (target.closest("[role=menu]")) return true;
  if (target.matches(TYPING)) return !KEYS_WHILE_TYPING.includes(key);
  if (target.matches("select, input[type=radio]")) return key !== "Enter" && key !== "Escape";
  if (target.matches("input")) return key === " ";
  if (ctrlKey || metaKey) return getSelection()?.isCollapsed === false;
  // A click leaves the focus on its button, but the Enter that follows is meant for the page.
  return target.matches(PRESSABLE) && target !== clicked && (key === "Enter" || key === " ");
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
    const id = stack.commandForKey(event.key, (event.ctrlKey && !event.altKey) || event.metaKey);
    if (id === undefined) return;
    event.preventDefault();
    // A held Enter must not answer the question that its first press asked.
    if (!(event.repeat && event.key === "Enter")) stack.run(id);
  }

  window.addEventListener("pointerdown", onPointerDown, { signal: listening.signal, capture: true });
  window.addEventListener("keydown", onKeyDown, { signal: listening.signal });
  return () => listening.abort();
}

function MenuFollower(): null {
  const enabled = useActiveCommands()
    .map(({ id }) => id)
    .join(" ");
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
        if (id) stack.run(id);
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
