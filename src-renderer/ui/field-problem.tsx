import { TriangleAlert } from "lucide-react";
import type { ReactElement } from "react";
import "./controls.css";

export function FieldProblem({ children }: { children: string }): ReactElement {
  return (
    <p className="field-problem" role="alert">
      <TriangleAlert size={13} />
      {children}
    </p>
  );
}
