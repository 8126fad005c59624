import { useState, type ReactElement } from "react";
import type { AnalysisDialogProps } from "../../../parts/page-props.ts";
import { problemsAt } from "../../../parts/problems-at.ts";
import { usePlan } from "../../../state/engine-queries.ts";
import { merged } from "../../../state/setup-changes.ts";
import { CheckList } from "../../../ui/check-list.tsx";
import { Dialog } from "../../../ui/dialog.tsx";
import { Form, FormLine } from "../../../ui/form.tsx";
import { optionsOf, Segmented } from "../../../ui/segmented.tsx";
import { changeOf, formValuesOf, typingProblems, type FormFieldsProps } from "./form-values.ts";
import { MethodFields } from "./method-fields.tsx";
import { PartFields } from "./part-fields.tsx";
import { VALUES_NAMES } from "./sample-words.ts";

export function SampleForm({ analysis, onClose }: AnalysisDialogProps): ReactElement {
  const { setup, preview } = analysis;
  const [form, setForm] = useState(() => formValuesOf(setup, preview));
  const change = changeOf(form, preview, setup);
  const mistyped = typingProblems(form);
  const plan = usePlan(merged(setup, change), mistyped.length === 0 && !analysis.job);
  const problems = [...mistyped, ...(plan.data?.problems ?? [])];
  const names = preview.columns.map(({ name }) => name);
  const fields: FormFieldsProps = {
    form,
    preview,
    setup,
    set: (part) => setForm((typed) => ({ ...typed, ...part })),
    problemAt: (...paths) => problemsAt(problems, ...paths)[0],
  };
  const { set, problemAt } = fields;

  function onConfirm(): void {
    analysis.change(change);
    onClose();
  }

  return (
    <Dialog
      title="Sample"
      description="Which rows and columns a run checks. Nothing is read until you run it."
      confirm={{ label: "Apply", onConfirm, disabled: mistyped.length > 0 }}
      onClose={onClose}
    >
      <Form>
        <MethodFields {...fields} />
        <PartFields {...fields} />
        {setup.filters && (
          <FormLine label="Filters">
            <Segmented
              label="Filters"
              value={form.unfiltered ? "unfiltered" : "filtered"}
              options={optionsOf({ filtered: "Filtered view", unfiltered: "Unfiltered source" })}
              onChange={(view) => set({ unfiltered: view === "unfiltered" })}
            />
          </FormLine>
        )}
        <FormLine label="Columns" problem={problemAt("scope.columns")}>
          <Segmented
            label="Columns"
            value={form.columns ? "chosen" : "all"}
            options={optionsOf({ all: "All columns", chosen: "A chosen few" })}
            onChange={(which) => set({ columns: which === "all" ? undefined : names })}
          />
          {form.columns && (
            <CheckList
              label="Columns"
              options={names}
              chosen={form.columns}
              onChange={(columns) => set({ columns })}
            />
          )}
        </FormLine>
        <FormLine
          label="Values"
          hint={
            preview.hasFooters
              ? "Metadata gives row counts, missing values and ranges at once."
              : "Only Parquet has metadata to read."
          }
          problem={problemAt("values")}
        >
          <Segmented
            label="Values"
            value={form.values}
            options={optionsOf(VALUES_NAMES).map((option) => ({
              ...option,
              disabled: option.value === "metadata" && !preview.hasFooters && form.values === "read",
            }))}
            onChange={(values) => set({ values })}
          />
        </FormLine>
      </Form>
    </Dialog>
  );
}
