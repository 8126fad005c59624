import { useState, type ReactElement } from "react";
import { parseBound } from "../../../src-shared/checks/bounds.ts";
import { withIntent } from "../../../src-shared/checks/intent.ts";
import { READ_AS_NAMES } from "../../../src-shared/checks/types/reads-as.ts";
import { formatValueList } from "../../../src-shared/checks/value-list.ts";
import type { ReadAs } from "../../../src-shared/schema/check-fields.ts";
import type { ColumnIntent } from "../../../src-shared/schema/checks.ts";
import type { Category } from "../../../src-shared/schema/scalar.ts";
import type { Setup } from "../../../src-shared/schema/setup.ts";
import { usePlan } from "../../state/engine-queries.ts";
import { merged } from "../../state/setup-changes.ts";
import { ColumnLine } from "../../ui/column-line.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { FieldProblem } from "../../ui/field-problem.tsx";
import { Form, FormLine } from "../../ui/form.tsx";
import { optionsOf, Segmented } from "../../ui/segmented.tsx";
import type { AnalysisDialogProps } from "../page-props.ts";
import { problemsAt } from "../problems-at.ts";
import { sampledKeyNote } from "./key-form.tsx";
import { AllowedLine, BoundsLine } from "./rule-lines.tsx";
import { allowedValues, boundsProblem } from "./rule-values.ts";
import { useRuleChange } from "./use-rule-change.tsx";

/** A column's intent as typed. */
interface IntentValues {
  inKey: boolean;
  required: boolean;
  allowed: string;
  min: string;
  max: string;
  readAs: ReadAs | "text";
}

function valuesOf({ key = [], columns = {} }: Setup, column: string): IntentValues {
  const {
    required = false,
    allowed = [],
    min = "",
    max = "",
    readAs = "text",
  } = new Map(Object.entries(columns)).get(column) ?? {};
  return {
    inKey: key.includes(column),
    required,
    allowed: formatValueList(allowed),
    min: String(min),
    max: String(max),
    readAs,
  };
}

function intentOf(form: IntentValues, category: Category | undefined): ColumnIntent {
  return merged<ColumnIntent>(undefined, {
    required: form.required || undefined,
    allowed: allowedValues(form.allowed, category),
    readAs: form.readAs === "text" ? undefined : form.readAs,
    min: parseBound(form.min),
    max: parseBound(form.max),
  });
}

interface IntentFormProps extends AnalysisDialogProps {
  /** The column to start on. */
  column?: string;
}

/** What is typed for one column stays while another is chosen, and Apply takes them all. */
export function IntentForm({ analysis, column: first, onClose }: IntentFormProps): ReactElement {
  const { setup, preview } = analysis;
  const categories = new Map(preview.columns.map(({ name, category }) => [name, category]));
  const [column, setColumn] = useState(first ?? preview.columns[0]?.name ?? "");
  const [typed, setTyped] = useState<ReadonlyMap<string, IntentValues>>(new Map());
  const [change, question] = useRuleChange(analysis);
  const form = typed.get(column) ?? valuesOf(setup, column);
  const category = categories.get(column);
  const set = (part: Partial<IntentValues>): void =>
    setTyped(new Map(typed).set(column, { ...form, ...part }));

  const { key, columns } = [...typed].reduce((edited, [name, values]): Setup => {
    const all = [...new Set([...(edited.key ?? []), name])];
    return {
      ...withIntent(edited, name, intentOf(values, categories.get(name))),
      key: all.filter((each) => each !== name || values.inKey),
    };
  }, setup);
  const plan = usePlan(merged(setup, { key, columns }), !analysis.job);
  const crossed = boundsProblem(intentOf(form, category));
  const [problem] = crossed ? [] : problemsAt(plan.data?.problems ?? [], `columns.${column}`);
  // An error about the value before this one must not hold up an Enter that follows the correction.
  const isRefused = problem !== undefined && !plan.isPlaceholderData;

  return (
    <Dialog
      title="Column rules"
      description="What this column must hold. A broken rule is a problem on Overview, and a failed check on Checks."
      confirm={{
        label: "Apply",
        disabled: crossed !== undefined || isRefused,
        onConfirm: () => change({ change: { key, columns }, onApplied: onClose }),
      }}
      onClose={onClose}
    >
      <Form>
        <ColumnLine value={column} options={[...categories.keys()]} onChange={setColumn} />
        <FormLine label="Key" hint={form.inKey ? sampledKeyNote(setup) : undefined}>
          <Segmented
            label="Key"
            value={form.inKey ? "yes" : "no"}
            options={optionsOf({ no: "Not in the key", yes: "Part of the key" })}
            onChange={(answer) => set({ inKey: answer === "yes" })}
          />
        </FormLine>
        <FormLine label="Required">
          <Segmented
            label="Required"
            value={form.required ? "yes" : "no"}
            options={optionsOf({ no: "May be missing", yes: "Required" })}
            onChange={(answer) => set({ required: answer === "yes" })}
          />
        </FormLine>
        <AllowedLine value={form.allowed} onChange={(allowed) => set({ allowed })} />
        {(category === "text" || form.readAs !== "text") && (
          <FormLine label="Read as" hint="As a number, the range compares numbers and not text.">
            <Segmented
              label="Read as"
              value={form.readAs}
              options={optionsOf({ text: "Text", ...READ_AS_NAMES })}
              onChange={(readAs) => set({ readAs })}
            />
          </FormLine>
        )}
        <BoundsLine min={form.min} max={form.max} category={category} problem={crossed} onChange={set} />
      </Form>
      {problem && <FieldProblem>{problem}</FieldProblem>}
      {question}
    </Dialog>
  );
}
