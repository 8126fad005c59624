import type { ReactElement } from "react";
import type { Severity } from "../../src-shared/schema/finding.ts";
import "./severity-mark.css";

/** A finding's severity, or how a column with no finding stands. */
export type Standing = Severity | "clean" | "unchecked";

const SHAPES: Record<Standing, ReactElement> = {
  problem: <path d="M6 1.4 11 10.4H1Z" fill="currentColor" strokeWidth="1" />,
  note: <circle cx="6" cy="6" r="4.5" fill="currentColor" stroke="none" />,
  clean: <path d="m1.8 6.4 2.9 2.9 5.5-6.2" fill="none" strokeWidth="1.7" />,
  unchecked: <circle cx="6" cy="6" r="4" fill="none" strokeWidth="1.3" />,
};

/** Each standing has its own shape, so that colour is never the only sign. */
export function SeverityMark({ severity }: { severity: Standing }): ReactElement {
  return (
    <svg
      className="severity-mark"
      data-standing={severity}
      viewBox="0 0 12 12"
      role="img"
      aria-label={severity}
    >
      {SHAPES[severity]}
    </svg>
  );
}
