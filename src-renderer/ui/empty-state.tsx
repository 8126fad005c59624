import type { ReactElement, ReactNode } from "react";
import "./controls.css";

interface EmptyStateProps {
  title: string;
  /** What would fill the page. */
  children?: ReactNode;
  /** The button that does so. */
  action?: ReactNode;
}

export function EmptyState({ title, children, action }: EmptyStateProps): ReactElement {
  return (
    <div className="empty-state">
      <h2>{title}</h2>
      {children && <p>{children}</p>}
      {action && <div className="empty-state-action">{action}</div>}
    </div>
  );
}
