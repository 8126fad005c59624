import { useId, type ReactElement } from "react";
import "./form.css";

interface SegmentedProps<T extends string> {
  label: string;
  value: T;
  options: readonly { value: T; label: string; disabled?: boolean }[];
  onChange: (value: T) => void;
  /** Takes the focus when its dialog opens. */
  focused?: boolean;
}

/** A few choices side by side. They are native radio buttons, so the arrow keys work. */
export function Segmented<T extends string>({
  label,
  value,
  options,
  onChange,
  focused,
}: SegmentedProps<T>): ReactElement {
  const name = useId();
  return (
    <div className="segmented" role="radiogroup" aria-label={label}>
      {options.map((option) => (
        <label key={option.value}>
          <input
            type="radio"
            name={name}
            checked={option.value === value}
            disabled={option.disabled}
            data-autofocus={(focused && option.value === value) || undefined}
            onChange={() => onChange(option.value)}
          />
          {option.label}
        </label>
      ))}
    </div>
  );
}

export function optionsOf<T extends string>(labels: Record<T, string>): { value: T; label: string }[] {
  return (Object.keys(labels) as T[]).map((value) => ({ value, label: labels[value] }));
}
