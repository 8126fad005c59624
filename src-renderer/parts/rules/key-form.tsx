import { useState, type ReactElement } from "react";
import { fullSample } from "../../../src-shared/sampling.ts";
import type { Setup } from "../../../src-shared/schema/setup.ts";
import { CheckList } from "../../ui/check-list.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import type { AnalysisDialogProps } from "../page-props.ts";
import { useRuleChange } from "./use-rule-change.tsx";

export function sampledKeyNote({ sample }: Setup): string | undefined {
  if (fullSample(sample).method === "all") return undefined;
  return "On a sample, a key finds repeats among the sampled rows only. Checks read every row.";
}

export function KeyForm({ analysis, onClose }: AnalysisDialogProps): ReactElement {
  const { setup, preview } = analysis;
  const [key, setKey] = useState(setup.key ?? []);
  const [change, question] = useRuleChange(analysis);
  const note = sampledKeyNote(setup);
  return (
    <Dialog
      title="Key"
      description="The columns that together name one row. No row may lack one, and no two rows may share them all."
      confirm={{ label: "Apply", onConfirm: () => change({ change: { key }, onApplied: onClose }) }}
      onClose={onClose}
    >
      <CheckList
        label="Key columns"
        options={preview.columns.map(({ name }) => name)}
        chosen={key}
        onChange={setKey}
      />
      {note && <p className="form-hint">{note}</p>}
      {question}
    </Dialog>
  );
}
