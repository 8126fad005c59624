import { Component, type ReactNode } from "react";
import { toErrorData } from "../../src-shared/assay-error.ts";
import { EmptyState } from "../ui/empty-state.tsx";

/** A page that fails to draw must not take the window, and the report in hand, with it. */
export class PageBoundary extends Component<{ children: ReactNode }, { message?: string }> {
  override state: { message?: string } = {};

  static getDerivedStateFromError(error: unknown): { message: string } {
    return { message: toErrorData(error).message };
  }

  override render(): ReactNode {
    if (this.state.message === undefined) return this.props.children;
    return (
      <EmptyState title="This page could not be drawn">
        The other pages and Export still work. The cause: {this.state.message}
      </EmptyState>
    );
  }
}
