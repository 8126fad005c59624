import { ChevronRight } from "lucide-react";
import { useState, type ReactElement } from "react";
import { useWorkspace } from "../../state/use-window.ts";
import type { Section, SectionProps } from "./line/section.ts";

/** A section that folds opens by itself once it is in use, so that no setting in force is out of sight. */
export function SetupSection({ section, ...props }: SectionProps & { section: Section }): ReactElement {
  const { title, Lines, fold } = section;
  const [{ dataset }] = useWorkspace();
  const isInUse = fold?.isInUse(props.analysis.setup) ?? false;
  const [isOpen, setIsOpen] = useState(isInUse || (dataset.opening?.isCareful ?? false));
  const [wasInUse, setWasInUse] = useState(isInUse);
  if (wasInUse !== isInUse) {
    setWasInUse(isInUse);
    if (isInUse) setIsOpen(true);
  }

  const heading = <h2 className="section-title">{title}</h2>;
  return (
    <section aria-label={title}>
      {fold ? (
        <details open={isOpen} onToggle={(event) => setIsOpen(event.currentTarget.open)}>
          <summary>
            {heading}
            <span className="muted">{!isOpen && (isInUse ? "In use" : fold.otherwise)}</span>
            <ChevronRight size={13} />
          </summary>
          <Lines {...props} />
        </details>
      ) : (
        <>
          {heading}
          <Lines {...props} />
        </>
      )}
    </section>
  );
}
