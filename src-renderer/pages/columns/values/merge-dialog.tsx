import { useState, type ReactElement } from "react";
import type { Report } from "../../../../src-shared/schema/report.ts";
import { rowsInWords } from "../../../grid/counted-rows.ts";
import { TEXT } from "../../../parts/recipe/preview-lines.tsx";
import { CellValue } from "../../../ui/cell-value.tsx";
import { Dialog } from "../../../ui/dialog.tsx";
import { FormLine } from "../../../ui/form.tsx";
import { TextInput } from "../../../ui/text-input.tsx";
import "../../../parts/recipe/recipe.css";

export interface Spelling {
  value: string;
  count: number;
}

interface MergeDialogProps {
  /** The commonest first. */
  spellings: Spelling[];
  report: Report;
  onMerge: (values: string[], into: string) => void;
  onClose: () => void;
}

export function MergeDialog({ spellings, report, onMerge, onClose }: MergeDialogProps): ReactElement {
  const [into, setInto] = useState(spellings[0]?.value ?? "");
  const changed = spellings.reduce((rows, { value, count }) => (value === into ? rows : rows + count), 0);
  const onConfirm = (): void =>
    onMerge(
      spellings.map(({ value }) => value),
      into,
    );
  return (
    <Dialog
      title="Merge spellings"
      description="Choose the one to keep, or type another. The source is never changed."
      confirm={{ label: "Merge", onConfirm, disabled: changed === 0 }}
      onClose={onClose}
    >
      <FormLine
        label="Merge into"
        hint={`${into === "" ? "Empties" : "Changes"} ${rowsInWords(changed, report)} in the cleaned copy.`}
      >
        <TextInput label="Merge into" placeholder="Missing" value={into} onChange={setInto} focused />
      </FormLine>
      <ul className="preview-lines merge-lines" aria-label="Spellings">
        {spellings.map(({ value, count }) => (
          <li key={value}>
            <label>
              <input type="radio" name="spelling" checked={value === into} onChange={() => setInto(value)} />
              <CellValue value={value} column={TEXT} />
            </label>
            <span className="digits muted">{rowsInWords(count, report)}</span>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
