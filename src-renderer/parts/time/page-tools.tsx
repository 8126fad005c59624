import { ArrowLeft } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { useCommands } from "../../state/use-commands.ts";
import { Button } from "../../ui/button.tsx";
import "../layout/columns-page.css";
import "./time-pages.css";

/** The bar over a view that was opened from a page. Its button and Esc go back. */
export function DetailTools({ onBack, children }: { onBack: () => void; children: ReactNode }): ReactElement {
  useCommands({ back: onBack });
  return (
    <div className="columns-tools time-tools">
      <Button variant="quiet" className="time-back" aria-label="Back" onClick={onBack}>
        <ArrowLeft size={15} aria-hidden />
      </Button>
      {children}
    </div>
  );
}

export function PageTools({ children }: { children: ReactNode }): ReactElement {
  return <div className="columns-tools time-tools">{children}</div>;
}

/** The facts that hold, on one line. */
export function Facts({ facts }: { facts: (string | false | null | undefined)[] }): ReactElement {
  const text = facts.filter(Boolean).join(" · ");
  return (
    <p className="muted truncated time-facts" role="status" title={text}>
      {text}
    </p>
  );
}
