import { TriangleAlert } from "lucide-react";
import type { ReactElement } from "react";
import { inAppWords } from "../../src-shared/wording/in-app-words.ts";
import "./controls.css";

export function FieldProblem({ children }: { children: string }): ReactElement {
  return (
    <p className="field-problem" role="alert">
      <TriangleAlert size={13} />
      {inAppWords(children)}
    </p>
  );
}
