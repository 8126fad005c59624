import type { MouseEvent } from "react";

/** For a button that removes its own line: the next line's moves under the pointer, and would get a double-click's second half. */
export function firstClick(act: (() => void) | undefined): (event: MouseEvent) => void {
  return (event) => {
    if (event.detail <= 1) act?.();
  };
}
