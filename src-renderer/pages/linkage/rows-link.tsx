import type { ReactElement } from "react";

/** A count in a table, which opens its rows when it has any. */
export function RowsLink({ children, onOpen }: { children: string; onOpen: () => void }): ReactElement {
  if (children === "0" || children === "–") return <span className="muted">{children}</span>;
  return (
    <button type="button" className="rows-link" onClick={onOpen}>
      {children}
    </button>
  );
}
