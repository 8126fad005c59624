import type { ComponentProps, ReactElement } from "react";
import { commandOf, type CommandId } from "../../src-shared/commands.ts";
import { useActiveCommands, useCommandStack } from "../state/use-commands.ts";
import { Button } from "./button.tsx";

interface CommandButtonProps extends ComponentProps<typeof Button> {
  command: CommandId;
  showsKey?: boolean;
}

/** Runs a command, and is enabled while that command applies. */
export function CommandButton({ command, showsKey, children, ...rest }: CommandButtonProps): ReactElement {
  const stack = useCommandStack();
  const active = useActiveCommands().find(({ id }) => id === command);
  const keyTaken = active?.hasKey === false;
  // Not `disabled`, which would drop the focus that a dialog gives back to the button that opened it.
  return (
    <Button
      shortcut={showsKey && !keyTaken ? command : undefined}
      aria-disabled={!active}
      onClick={() => stack.run(command)}
      {...rest}
    >
      {children ?? commandOf(command).label}
    </Button>
  );
}
