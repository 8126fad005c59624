import type { ReactElement } from "react";
import type { Category } from "../../../src-shared/schema/scalar.ts";
import { FormLine } from "../../ui/form.tsx";
import { TextInput } from "../../ui/text-input.tsx";

export function AllowedLine({
  value,
  onChange,
}: {
  value: string;
  onChange: (text: string) => void;
}): ReactElement {
  return (
    <FormLine label="Allowed" hint={'Separated by commas. Quote one that holds a comma: "a, b".'}>
      <TextInput label="Allowed values" value={value} onChange={onChange} />
    </FormLine>
  );
}

interface BoundsLineProps {
  min: string;
  max: string;
  category: Category | undefined;
  problem: string | undefined;
  onChange: (bounds: { min: string } | { max: string }) => void;
}

export function BoundsLine({ min, max, category, problem, onChange }: BoundsLineProps): ReactElement {
  const dates = category === "time" ? " Write a date as 2024-01-31." : "";
  return (
    <FormLine label="Range" hint={`Both ends count. Leave one empty for no bound.${dates}`} problem={problem}>
      <div className="field-row">
        <TextInput
          label="Minimum"
          placeholder="Minimum"
          value={min}
          invalid={Boolean(problem)}
          onChange={(text) => onChange({ min: text })}
        />
        <span className="muted">to</span>
        <TextInput
          label="Maximum"
          placeholder="Maximum"
          value={max}
          invalid={Boolean(problem)}
          onChange={(text) => onChange({ max: text })}
        />
      </div>
    </FormLine>
  );
}
