import type { ReactElement } from "react";
import type { Window } from "../../../../src-shared/schema/sample.ts";
import { readingOf } from "../../../../src-shared/wording/typed-number.ts";
import { FormLine } from "../../../ui/form.tsx";
import { optionsOf, Segmented } from "../../../ui/segmented.tsx";
import { Select } from "../../../ui/select.tsx";
import { TextInput } from "../../../ui/text-input.tsx";
import { isTime, type FormFieldsProps, type FormValues } from "./form-values.ts";
import { METHOD_NAMES } from "./sample-words.ts";

const METHOD_HINTS: Record<FormValues["method"], string> = {
  random: "Each row is as likely as any other. A smaller table is read whole.",
  first: "The quickest, but blind to whatever comes later.",
  "equal-per-value": "As many rows of each value, so that rare values are seen too.",
  all: "Every number is exact. A long read asks first.",
};

const WINDOW_NAMES: Record<Window, string> = { hour: "Hour", day: "Day", week: "Week", month: "Month" };

export function MethodFields({ form, preview, setup, set, problemAt }: FormFieldsProps): ReactElement {
  const perValue = form.method === "equal-per-value";
  const sizeProblem = problemAt("sample.rows");
  const seedProblem = problemAt("sample.seed");
  return (
    <>
      <FormLine label="Method" hint={METHOD_HINTS[form.method]} problem={problemAt("sample.method")}>
        <Segmented
          label="Method"
          value={form.method}
          options={optionsOf(METHOD_NAMES)}
          onChange={(method) => set({ method })}
          focused
        />
      </FormLine>
      {perValue && (
        <FormLine label="Column" problem={problemAt("sample.column", "sample.window")}>
          <Select
            label="Column"
            value={form.column}
            options={preview.columns.map(({ name }) => name)}
            onChange={(column) => set({ column })}
          />
        </FormLine>
      )}
      {perValue && isTime(form.column, preview, setup) && (
        <FormLine label="Per">
          <Segmented
            label="Per"
            value={form.window}
            options={optionsOf(WINDOW_NAMES)}
            onChange={(window) => set({ window })}
          />
        </FormLine>
      )}
      {form.method !== "all" && (
        <FormLine label="Size" hint={readingOf("whole", form.size)} problem={sizeProblem}>
          <TextInput
            label="Size"
            value={form.size}
            invalid={!!sizeProblem}
            onChange={(size) => set({ size })}
          />
        </FormLine>
      )}
      {(perValue || form.method === "random") && (
        <FormLine
          label="Seed"
          hint={readingOf("whole", form.seed) ?? "The same seed draws the same rows."}
          problem={seedProblem}
        >
          <TextInput
            label="Seed"
            value={form.seed}
            invalid={!!seedProblem}
            onChange={(seed) => set({ seed })}
          />
        </FormLine>
      )}
    </>
  );
}
