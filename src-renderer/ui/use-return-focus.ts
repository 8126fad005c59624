import { useEffect, useState } from "react";

/** On unmounting, gives a focus that is lost back to where it was before. It waits for no timer, which a key could beat. */
export function useReturnFocus(): void {
  const [opener] = useState(document.activeElement);
  useEffect(
    () => () => {
      if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
    },
    [opener],
  );
}
