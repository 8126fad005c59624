import { Plus, X } from "lucide-react";
import { useState, type ReactElement } from "react";
import { parsePart, partText } from "../../../src-shared/linkage/rule-parts.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { firstClick } from "../../ui/first-click.ts";
import { Form, FormLine } from "../../ui/form.tsx";
import { optionsOf, Segmented } from "../../ui/segmented.tsx";
import { Select } from "../../ui/select.tsx";
import { TextInput } from "../../ui/text-input.tsx";

const CASES = optionsOf({ written: "As written", lower: "Lower case" });
const PREFIX = /^([1-9]\d{0,5})?$/;

interface Draft {
  column: string;
  lower: boolean;
  prefix: string;
}

interface RuleDialogProps {
  isNew: boolean;
  /** The parts to start from. */
  rule: string[];
  columns: string[];
  onSave: (rule: string[]) => void;
  onClose: () => void;
}

export function RuleDialog({ isNew, rule, columns, onSave, onClose }: RuleDialogProps): ReactElement {
  const [drafts, setDrafts] = useState(() =>
    rule.map((text): Draft => {
      const { column, lower = false, prefix = "" } = parsePart(text, columns);
      return { column, lower, prefix: String(prefix) };
    }),
  );
  const unused = columns.find((name) => !drafts.some(({ column }) => column === name));
  const isValid = ({ prefix }: Draft): boolean => PREFIX.test(prefix.trim());

  function save(): void {
    onSave(drafts.map(({ prefix, ...part }) => partText({ ...part, prefix: Number(prefix) || undefined })));
    onClose();
  }

  return (
    <Dialog
      wide
      title={isNew ? "Add a blocking rule" : "Edit the blocking rule"}
      description="Two rows are compared when they agree on every part."
      confirm={{ label: isNew ? "Add rule" : "Save rule", onConfirm: save, disabled: !drafts.every(isValid) }}
      onClose={onClose}
    >
      <Form>
        {drafts.map((draft, at) => {
          const part = `part ${at + 1}`;
          const change = (changed: Partial<Draft>): void =>
            setDrafts(drafts.with(at, { ...draft, ...changed }));
          return (
            <FormLine
              key={at}
              label={at === 0 ? "Same" : "and same"}
              problem={isValid(draft) ? undefined : "Give a number of characters, or leave it empty for all."}
            >
              <div className="rule-part">
                <Select
                  label={`Column of ${part}`}
                  value={draft.column}
                  options={columns}
                  focused={at === 0}
                  onChange={(column) => change({ column })}
                />
                <Segmented
                  label={`Case of ${part}`}
                  value={draft.lower ? "lower" : "written"}
                  options={CASES}
                  onChange={(value) => change({ lower: value === "lower" })}
                />
                <span className="muted" aria-hidden>
                  Characters
                </span>
                <TextInput
                  label={`Characters of ${part}`}
                  placeholder="all"
                  value={draft.prefix}
                  invalid={!isValid(draft)}
                  onChange={(prefix) => change({ prefix })}
                />
                <Button
                  variant="quiet"
                  aria-label={`Remove ${part}`}
                  disabled={drafts.length === 1}
                  onClick={firstClick(() => setDrafts(drafts.toSpliced(at, 1)))}
                >
                  <X size={14} />
                </Button>
              </div>
            </FormLine>
          );
        })}
        <FormLine label="">
          <div>
            <Button
              disabled={unused === undefined}
              onClick={() => setDrafts([...drafts, { column: unused ?? "", lower: false, prefix: "" }])}
            >
              <Plus size={14} />
              Add a column
            </Button>
          </div>
        </FormLine>
      </Form>
    </Dialog>
  );
}
