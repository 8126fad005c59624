import { useEffectEvent, useLayoutEffect } from "react";

export const TYPING = "input:not([type=checkbox], [type=radio]), textarea";

function isFocusInUse(): boolean {
  return (
    document.querySelector("[role=dialog], [role=menu]") !== null ||
    document.activeElement?.matches(TYPING) === true
  );
}

/**
 * Takes the focus on mounting, and again when `occasion` changes, before any key can arrive. A reply may
 * mount a view at any moment, so an open dialog or menu and a field that is being typed in keep the focus.
 */
export function useFirstFocus(take: () => void, occasion?: unknown): void {
  const takeNow = useEffectEvent(take);
  useLayoutEffect(() => {
    if (!isFocusInUse()) takeNow();
  }, [occasion]);
}
