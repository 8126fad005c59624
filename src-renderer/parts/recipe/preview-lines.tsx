import { ArrowRight } from "lucide-react";
import { useState, type ReactElement } from "react";
import type { ChangeList } from "../../../src-shared/schema/cleaning.ts";
import { counted, formatCount } from "../../../src-shared/wording/numbers.ts";
import { visibleText } from "../../../src-shared/wording/values.ts";
import { Button } from "../../ui/button.tsx";
import { CellValue } from "../../ui/cell-value.tsx";
import { Form } from "../../ui/form.tsx";
import { TextInput } from "../../ui/text-input.tsx";
import { lineKey, type Choice, type Choices } from "./amend-step.ts";

export const TEXT = { type: "VARCHAR", category: "text" } as const;
export const LINES_AT_ONCE = 50;

interface PreviewLinesProps {
  list: ChangeList;
  allows: "edit" | "tick" | undefined;
  choices: Choices;
  onChange: (choices: Choices) => void;
}

/** A step's values before and after, with their counts. */
export function PreviewLines({ list, allows, choices, onChange }: PreviewLinesProps): ReactElement {
  const [most, setMost] = useState(LINES_AT_ONCE);
  const shown = list.changes.slice(0, most);
  return (
    <Form>
      <ul className="preview-lines" aria-label="Before and after">
        {shown.map((change) => {
          const key = lineKey(change);
          const choice = choices.get(key) ?? { isTicked: true, to: change.after ?? "" };
          const choose = (part: Partial<Choice>): void =>
            onChange(new Map(choices).set(key, { ...choice, ...part }));
          const name = visibleText(change.before ?? "missing");
          return (
            <li key={change.column + key} data-off={!choice.isTicked}>
              <label>
                {allows && (
                  <input
                    type="checkbox"
                    aria-label={`Change ${name}`}
                    checked={choice.isTicked}
                    onChange={({ target }) => choose({ isTicked: target.checked })}
                  />
                )}
                <CellValue value={change.before} column={TEXT} />
              </label>
              <ArrowRight size={12} role="img" aria-label="becomes" />
              {!choice.isTicked ? (
                <span>stays as it is</span>
              ) : allows === "edit" ? (
                <TextInput
                  label={`New value for ${name}`}
                  placeholder="Missing"
                  value={choice.to}
                  onChange={(to) => choose({ to })}
                />
              ) : (
                <CellValue value={choice.to || null} column={TEXT} />
              )}
              <span className="digits muted">{counted(change.cells, "cell")}</span>
            </li>
          );
        })}
      </ul>
      {shown.length < list.total && (
        <p className="field-row form-hint">
          The step also changes {counted(list.total - shown.length, "rarer value")}.
          {shown.length < list.changes.length && (
            <Button onClick={() => setMost(list.changes.length)}>
              Show {formatCount(list.changes.length - shown.length)} more
            </Button>
          )}
        </p>
      )}
    </Form>
  );
}
