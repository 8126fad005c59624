import { useState, type ReactElement } from "react";
import type { Setup } from "../../../src-shared/schema/setup.ts";
import type { Filter } from "../../../src-shared/schema/sample.ts";
import type { Category, TypedColumn } from "../../../src-shared/schema/scalar.ts";
import { readingOf } from "../../../src-shared/wording/typed-number.ts";
import { problemsAt } from "../../parts/problems-at.ts";
import { usePlan } from "../../state/engine-queries.ts";
import { ColumnLine } from "../../ui/column-line.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { FieldProblem } from "../../ui/field-problem.tsx";
import { Form, FormLine } from "../../ui/form.tsx";
import { optionsOf, Segmented } from "../../ui/segmented.tsx";
import { TextInput } from "../../ui/text-input.tsx";
import {
  CONDITION_NAMES,
  CONDITIONS,
  filterOf,
  filterValuesOf,
  takesNumbers,
  type FilterValues,
} from "./filter-values.ts";

interface FilterDialogProps {
  columns: TypedColumn[];
  setup: Setup;
  initial: Filter;
  onApply: (filter: Filter) => void;
  onClose: () => void;
}

export function FilterDialog({ columns, setup, initial, onApply, onClose }: FilterDialogProps): ReactElement {
  const categoryOf = (column: string): Category =>
    columns.find(({ name }) => name === column)?.category ?? "text";
  const [form, setForm] = useState(() => filterValuesOf(initial, categoryOf(initial.column)));
  const set = (change: Partial<FilterValues>): void => setForm({ ...form, ...change });
  const { column, condition, value } = form;
  const category = categoryOf(column);
  const filter = filterOf(form, category);
  const { read, timeZone, textAsTime = {} } = setup;
  const plan = usePlan({ read, timeZone, textAsTime, filters: filter && [filter] }, filter !== undefined);
  const [problem] = filter ? problemsAt(plan.data?.problems ?? [], "filters") : [];
  // An error about the value before this one must not hold up an Enter that follows the correction.
  const isRefused = problem !== undefined && !plan.isPlaceholderData;
  const placeholder = category === "time" || Object.hasOwn(textAsTime, column) ? "2024-01-31" : undefined;

  const reading = (...typed: string[]): string | undefined =>
    takesNumbers(form, category) ? readingOf("any", ...typed) : undefined;

  function onConfirm(): void {
    if (filter) onApply(filter);
    onClose();
  }

  return (
    <Dialog
      title="Filter the rows"
      description="A run checks only the rows that pass every filter."
      confirm={{ label: "Apply", onConfirm, disabled: !filter || isRefused }}
      onClose={onClose}
    >
      <Form>
        <ColumnLine
          focused={category === "boolean" || condition === "missing" || condition === "present"}
          value={column}
          options={columns.map(({ name }) => name)}
          onChange={(name) => setForm(filterValuesOf({ column: name }, categoryOf(name)))}
        />
        <FormLine label="Condition">
          <Segmented
            label="Condition"
            value={condition}
            options={CONDITIONS[category].map((name) => ({ value: name, label: CONDITION_NAMES[name] }))}
            onChange={(chosen) => set({ condition: chosen })}
          />
        </FormLine>
        {(condition === "is" || condition === "contains") && (
          <FormLine label="Value" hint={reading(value)}>
            {category === "boolean" ? (
              <Segmented
                label="Value"
                value={value === "false" ? "false" : "true"}
                options={optionsOf({ true: "True", false: "False" })}
                onChange={(chosen) => set({ value: chosen })}
              />
            ) : (
              <TextInput
                label="Value"
                focused
                value={value}
                placeholder={placeholder}
                onChange={(text) => set({ value: text })}
              />
            )}
          </FormLine>
        )}
        {condition === "range" && (
          <FormLine
            label="From"
            hint={reading(form.min, form.max) ?? "Both ends are included. Leave one empty for no bound."}
          >
            <div className="field-row">
              <TextInput
                label="From"
                focused
                value={form.min}
                placeholder={placeholder}
                onChange={(min) => set({ min })}
              />
              to
              <TextInput
                label="To"
                value={form.max}
                placeholder={placeholder}
                onChange={(max) => set({ max })}
              />
            </div>
          </FormLine>
        )}
      </Form>
      {problem && <FieldProblem>{problem}</FieldProblem>}
    </Dialog>
  );
}
