import { createContext, use, useEffectEvent, useLayoutEffect, useState, useSyncExternalStore } from "react";
import type { CommandId } from "../../src-shared/commands.ts";
import type { ActiveCommand, CommandStack } from "./command-stack.ts";

export type CommandHandlers = Partial<Record<CommandId, (() => void) | undefined>>;

export const CommandStackContext = createContext<CommandStack | null>(null);

/** The order of the dialog around a component. */
export const ModalContext = createContext<number | undefined>(undefined);

export function useCommandStack(): CommandStack {
  const stack = use(CommandStackContext);
  if (!stack) throw new Error("Commands need a CommandProvider above them.");
  return stack;
}

/**
 * Declares the commands that apply now; an undefined handler does not apply. For each command and
 * each key, the component that mounted last wins, and a child counts as later than its parent.
 * A key press that a component handled itself, with `preventDefault`, runs no command.
 * Gives its order, which a modal caller hands to its children through `ModalContext`.
 */
export function useCommands(handlers: CommandHandlers, { modal = false }: { modal?: boolean } = {}): number {
  const stack = useCommandStack();
  const inside = use(ModalContext);
  // Taken while rendering, because effects run children first.
  const [order] = useState(stack.nextOrder);
  const run = useEffectEvent((id: CommandId) => handlers[id]?.());
  const declared = Object.entries<(() => void) | undefined>(handlers)
    .flatMap(([id, handler]) => (handler ? [id] : []))
    .join(" ");

  useLayoutEffect(() => {
    const ids = declared.split(" ").filter(Boolean) as CommandId[];
    return stack.add({ order, modal, inside, ids, run: (id) => run(id) });
  }, [stack, order, modal, inside, declared]);
  return order;
}

export function useActiveCommands(): ActiveCommand[] {
  const stack = useCommandStack();
  return useSyncExternalStore(stack.subscribe, stack.active);
}
