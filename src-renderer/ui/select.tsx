import type { KeyboardEvent, ReactElement } from "react";

interface SelectProps {
  label: string;
  value: string;
  options: readonly string[];
  labelOf?: (option: string) => string;
  onChange: (value: string) => void;
  /** Takes the focus when its dialog opens. */
  focused?: boolean;
}

export function Select({
  label,
  value,
  options,
  labelOf = String,
  onChange,
  focused,
}: SelectProps): ReactElement {
  // A form takes up and down, and not every platform gives a closed list left and right.
  function step(event: KeyboardEvent): void {
    const by = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (by === undefined) return;
    event.preventDefault();
    onChange(options[options.indexOf(value) + by] ?? value);
  }

  return (
    <select
      className="input"
      aria-label={label}
      data-autofocus={focused || undefined}
      value={value}
      onKeyDown={step}
      onChange={(event) => onChange(event.target.value)}
    >
      {(options.includes(value) ? options : [value, ...options]).map((option) => (
        <option key={option} value={option}>
          {labelOf(option)}
        </option>
      ))}
    </select>
  );
}
