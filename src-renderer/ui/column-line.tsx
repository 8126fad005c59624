import type { ReactElement } from "react";
import { FormLine } from "./form.tsx";
import { Select } from "./select.tsx";

interface ColumnLineProps {
  value: string;
  options: readonly string[];
  onChange: (name: string) => void;
  focused?: boolean;
}

/** The first line of a form that is about one column. It takes the focus, unless told not to. */
export function ColumnLine(props: ColumnLineProps): ReactElement {
  return (
    <FormLine label="Column">
      <Select label="Column" focused {...props} />
    </FormLine>
  );
}
