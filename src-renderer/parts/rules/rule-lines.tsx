import type { ReactElement } from "react";
import { parseValueList } from "../../../src-shared/checks/value-list.ts";
import type { Category } from "../../../src-shared/schema/scalar.ts";
import { counted, listed } from "../../../src-shared/wording/numbers.ts";
import { readingOf, type NumberKind } from "../../../src-shared/wording/typed-number.ts";
import { FormLine } from "../../ui/form.tsx";
import { TextInput } from "../../ui/text-input.tsx";

/** Says so where a comma between digits has split what may be one number. */
function listReading(text: string): string | undefined {
  const values = parseValueList(text);
  const isSplit = /\d,\d/.test(text.replace(/"[^"]*"/g, ""));
  return isSplit
    ? `Read as ${counted(values.length, "value")}: ${listed(values)}. Quote a number that holds a comma.`
    : undefined;
}

export function AllowedLine({
  value,
  onChange,
}: {
  value: string;
  onChange: (text: string) => void;
}): ReactElement {
  return (
    <FormLine
      label="Allowed"
      hint={listReading(value) ?? 'Separated by commas. Quote one that holds a comma: "a, b".'}
    >
      <TextInput label="Allowed values" value={value} onChange={onChange} />
    </FormLine>
  );
}

interface BoundsLineProps {
  min: string;
  max: string;
  category: Category | undefined;
  kind?: NumberKind;
  problem: string | undefined;
  onChange: (bounds: { min: string } | { max: string }) => void;
}

export function BoundsLine({
  min,
  max,
  category,
  kind = "any",
  problem,
  onChange,
}: BoundsLineProps): ReactElement {
  const dates = category === "time" ? " Write a date as 2024-01-31." : "";
  return (
    <FormLine
      label="Range"
      hint={readingOf(kind, min, max) ?? `Both ends count. Leave one empty for no bound.${dates}`}
      problem={problem}
    >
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
