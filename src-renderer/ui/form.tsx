import type { KeyboardEvent, ReactElement, ReactNode } from "react";
import { FieldProblem } from "./field-problem.tsx";
import { moveFocus } from "./move-focus.ts";
import "./form.css";

const STOPS = "input:enabled:not([type=radio]:not(:checked)), select";

function moveBetweenFields(event: KeyboardEvent<HTMLElement>): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step === undefined || event.altKey) return;
  event.preventDefault();
  moveFocus(event.currentTarget, STOPS, step);
}

/** Labelled lines. Up and down move between their fields. */
export function Form({ children }: { children: ReactNode }): ReactElement {
  return (
    <div className="form" onKeyDown={moveBetweenFields}>
      {children}
    </div>
  );
}

interface FormLineProps {
  /** Shown only: each field carries its own accessible name. */
  label: string;
  hint?: string;
  problem?: string;
  children: ReactNode;
}

export function FormLine({ label, hint, problem, children }: FormLineProps): ReactElement {
  return (
    <div className="form-line">
      <span className="form-label" aria-hidden>
        {label}
      </span>
      <div className="field">
        {children}
        {problem ? <FieldProblem>{problem}</FieldProblem> : hint && <p className="form-hint">{hint}</p>}
      </div>
    </div>
  );
}
