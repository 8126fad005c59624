import { ChevronDown, RotateCcw } from "lucide-react";
import { useId, useRef, useState, type ReactElement, type ReactNode } from "react";
import { useCommands } from "../../../state/use-commands.ts";
import { FieldProblem } from "../../../ui/field-problem.tsx";
import { ChoiceMenu, type Choice, type Editor } from "./choice-menu.tsx";
import "./setting-line.css";

interface SettingLineProps {
  label: string;
  icon?: ReactNode;
  value: string;
  /** Quiet words after the value. */
  detail?: string;
  /** A sentence under the line. */
  remark?: string;
  problems?: string[];
  choices?: Choice[];
  /** For values beyond the choices. */
  editor?: Editor;
  /** Given while the setting is not its default, which makes the line stand out. */
  onReset?: () => void;
}

/** One setting. Left and right step through its choices; Space or a click lists them, or opens its editor. */
export function SettingLine(props: SettingLineProps): ReactElement {
  const { label, icon, value, detail, remark, problems = [], choices = [], editor, onReset } = props;
  const [focused, setFocused] = useState(false);
  const [listing, setListing] = useState(false);
  const control = useRef<HTMLDivElement>(null);
  const id = useId();

  function edit(): void {
    if (choices.length > 0) setListing(true);
    else editor?.open();
  }

  function step(by: 1 | -1): void {
    const at = choices.findIndex((choice) => choice.chosen);
    const next = choices.at(at < 0 ? Math.min(by, 0) : (at + by) % choices.length);
    if (next && !next.chosen) next.choose();
    else editor?.open();
  }

  function reset(): void {
    onReset?.();
    control.current?.focus();
  }

  useCommands(
    focused
      ? { previousValue: () => step(-1), nextValue: () => step(1), editSetting: edit, resetSetting: onReset }
      : {},
  );

  return (
    <div className="setting" data-changed={onReset !== undefined} role="group" aria-labelledby={id}>
      <span className="setting-label" title={label} onClick={() => control.current?.focus()}>
        {icon}
        <span id={id} className="truncated">
          {label}
        </span>
      </span>
      {/* Not a button, because Enter on any line runs the setup. */}
      <div
        ref={control}
        className="setting-value"
        role="combobox"
        tabIndex={0}
        title={[value, detail].filter(Boolean).join(" · ")}
        aria-labelledby={id}
        aria-haspopup={choices.length > 0 ? "menu" : "dialog"}
        aria-expanded={listing}
        aria-invalid={problems.length > 0}
        onFocus={() => setFocused(true)}
        onBlur={() => setFocused(false)}
        onClick={edit}
      >
        <span className="truncated">
          {value}
          {detail && <span className="setting-detail"> {detail}</span>}
        </span>
        <ChevronDown size={13} />
      </div>
      {onReset && (
        <button
          type="button"
          className="setting-reset"
          tabIndex={-1}
          aria-label={`Reset ${label}`}
          onClick={reset}
        >
          <RotateCcw size={12} />
        </button>
      )}
      {listing && (
        <ChoiceMenu
          label={label}
          choices={choices}
          editor={editor}
          onClose={() => setListing(false)}
          returnFocus={() => control.current?.focus()}
        />
      )}
      {remark && <p className="setting-remark">{remark}</p>}
      {problems.map((problem) => (
        <FieldProblem key={problem}>{problem}</FieldProblem>
      ))}
    </div>
  );
}
