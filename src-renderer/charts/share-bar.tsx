import type { ReactElement } from "react";
import "./sparkline.css";

/** A share as a thin bar, beside the figure that says it. Any share above zero shows. */
export function ShareBar({ part, whole }: { part: number; whole: number }): ReactElement {
  return (
    <span className="share-bar" aria-hidden>
      {part > 0 && <span style={{ width: `${Math.min(100, (100 * part) / whole)}%` }} />}
    </span>
  );
}
