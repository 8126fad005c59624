import { useEffectEvent, useLayoutEffect } from "react";

export const TYPING = "input:not([type=checkbox], [type=radio]), textarea";

/** A link to another page, which the user has moved to since this page opened. */
export const OTHER_PAGE_LINK = "nav button:not([aria-current])";

function isFocusInUse(): boolean {
  return (
    document.querySelector("[role=dialog], [role=menu]") !== null ||
    document.activeElement?.matches(`${TYPING}, ${OTHER_PAGE_LINK}`) === true
  );
}

/**
 * Takes the focus on mounting, and again when `occasion` changes, before any key can arrive. A reply may
 * mount a view at any moment, so a dialog, a menu, a field and a link to another page keep the focus.
 */
export function useFirstFocus(take: () => void, occasion?: unknown): void {
  const takeNow = useEffectEvent(take);
  useLayoutEffect(() => {
    if (!isFocusInUse()) takeNow();
  }, [occasion]);
}
