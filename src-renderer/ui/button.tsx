import type { ComponentProps, ReactElement } from "react";
import type { CommandId } from "../../src-shared/commands.ts";
import { KeyCap } from "./key-cap.tsx";
import "./controls.css";

interface ButtonProps extends ComponentProps<"button"> {
  variant?: "primary" | "plain" | "quiet";
  /** Shows this command's key after the label. */
  shortcut?: CommandId;
}

export function Button({
  variant = "plain",
  shortcut,
  className = "",
  children,
  ...rest
}: ButtonProps): ReactElement {
  return (
    <button type="button" className={`button ${className}`} data-variant={variant} {...rest}>
      {children}
      {shortcut && <KeyCap command={shortcut} decorative />}
    </button>
  );
}
