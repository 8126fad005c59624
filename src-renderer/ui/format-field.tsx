import type { ComponentProps, ReactElement } from "react";
import { Segmented } from "./segmented.tsx";

/** The choice of format, above the path in a save dialog. */
export function FormatField<T extends string>(
  props: Omit<ComponentProps<typeof Segmented<T>>, "label">,
): ReactElement {
  return (
    <div className="field">
      <span className="section-title" aria-hidden>
        Format
      </span>
      <Segmented label="Format" {...props} />
    </div>
  );
}
