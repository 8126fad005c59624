import { createContext, use, useEffectEvent, useLayoutEffect, useState, useSyncExternalStore } from "react";
import type { CommandId } from "../../src-shared/commands.ts";
import type { ActiveCommand, CommandStack } from "./command-stack.ts";

export type CommandHandlers = Partial<Record<CommandId, (() => void) | undefined>>;

export const CommandStackContext = createContext<CommandStack | null>(null);

export function useCommandStack(): CommandStack {
  const stack = use(CommandStackContext);
  if (!stack) throw new Error("Commands need a CommandProvider above them.");
  return stack;
}

/**
 * Declares the commands that apply now; an undefined handler does not apply. For each command and
 * each key, the component that mounted last wins, and a child counts as later than its parent.
 * A key press that a component handled itself, with `preventDefault`, runs no command.
 */
export function useCommands(handlers: CommandHandlers, { modal = false }: { modal?: boolean } = {}): void {
  const stack = useCommandStack();
  // Taken while rendering, because effects run children first.
  const [order] = useState(stack.nextOrder);
  const run = useEffectEvent((id: CommandId) => handlers[id]?.());
  const declared = Object.entries<(() => void) | undefined>(handlers)
    .flatMap(([id, handler]) => (handler ? [id] : []))
    .join(" ");

  useLayoutEffect(() => {
    const ids = declared.split(" ").filter(Boolean) as CommandId[];
    return stack.add({ order, modal, ids, run: (id) => run(id) });
  }, [stack, order, modal, declared]);
}

export function useActiveCommands(): ActiveCommand[] {
  const stack = useCommandStack();
  return useSyncExternalStore(stack.subscribe, stack.active);
}
