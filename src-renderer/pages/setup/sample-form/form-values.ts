import { fullSample, type FullSample } from "../../../../src-shared/sampling.ts";
import type { Preview, SetupProblem } from "../../../../src-shared/schema/read-plan.ts";
import type { Sample, Scope, Window } from "../../../../src-shared/schema/sample.ts";
import type { Setup } from "../../../../src-shared/schema/setup.ts";
import { timeSource } from "../../../../src-shared/segments/time-setup.ts";
import { formatCount } from "../../../../src-shared/wording/numbers.ts";
import { merged } from "../../../state/setup-changes.ts";
import { wholeNumber, wholeNumberProblem } from "../../../ui/whole-number.ts";

/** The form as typed. A part of the scope that is undefined is not narrowed. */
export interface FormValues {
  method: FullSample["method"];
  size: string;
  seed: string;
  column: string;
  window: Window;
  values: "read" | "metadata";
  unfiltered: boolean;
  files: string[] | undefined;
  partitions: Record<string, string[]> | undefined;
  range: { from: string; to: string } | undefined;
  columns: string[] | undefined;
}

export interface FormFieldsProps {
  form: FormValues;
  preview: Preview;
  setup: Setup;
  set: (change: Partial<FormValues>) => void;
  /** The first problem with any of these settings. */
  problemAt: (...paths: string[]) => string | undefined;
}

export function formValuesOf(
  { sample: given, scope = {}, values = "read" }: Setup,
  preview: Preview,
): FormValues {
  const sample = fullSample(given);
  return {
    method: sample.method,
    size: formatCount(sample.rows),
    seed: String(sample.seed),
    column: sample.column ?? preview.columns[0]?.name ?? "",
    window: sample.window ?? "day",
    values,
    unfiltered: scope.unfiltered ?? false,
    files: scope.files,
    partitions: scope.partitions,
    range: scope.rows && { from: formatCount(scope.rows.from), to: formatCount(scope.rows.to) },
    columns: scope.columns,
  };
}

export function isTime(column: string, preview: Preview, setup: Setup): boolean {
  const isReadAsTime = timeSource(setup, column).format !== undefined;
  return isReadAsTime || preview.columns.some(({ name, category }) => name === column && category === "time");
}

/** What is wrong with the typing. Whatever depends on the source is the read plan's to say. */
export function typingProblems(form: FormValues): SetupProblem[] {
  const { method, range } = form;
  const noneChosen = (chosen: string[] | undefined): string | false =>
    chosen?.length === 0 && "Tick at least one.";
  const messages = {
    "sample.rows": method !== "all" && wholeNumberProblem(form.size, 1),
    "sample.seed": method !== "all" && method !== "first" && wholeNumberProblem(form.seed, 0),
    "scope.rows":
      range &&
      (wholeNumberProblem(range.from, 1) ?? wholeNumberProblem(range.to, wholeNumber(range.from, 1) ?? 1)),
    "scope.files": noneChosen(form.files),
    "scope.partitions": noneChosen(Object.values(form.partitions ?? {}).find((kept) => kept.length === 0)),
    "scope.columns": noneChosen(form.columns),
  };
  return Object.entries(messages).flatMap(([field, message]) => (message ? [{ field, message }] : []));
}

/** The change to Setup that the form stands for. */
export function changeOf(form: FormValues, preview: Preview, setup: Setup): Setup {
  const perValue = form.method === "equal-per-value";
  const from = wholeNumber(form.range?.from ?? "", 1);
  const to = wholeNumber(form.range?.to ?? "", 1);
  return {
    sample: merged<Sample>(undefined, {
      method: form.method,
      rows: wholeNumber(form.size, 1),
      seed: wholeNumber(form.seed, 0),
      column: perValue ? form.column : undefined,
      window: perValue && isTime(form.column, preview, setup) ? form.window : undefined,
    }),
    values: form.values === "read" ? undefined : form.values,
    scope: merged<Scope>(undefined, {
      unfiltered: form.unfiltered || undefined,
      files: form.files,
      partitions: Object.fromEntries(
        Object.entries(form.partitions ?? {}).filter(([, values]) => values.length > 0),
      ),
      rows: from && to ? { from, to } : undefined,
      columns: form.columns,
    }),
  };
}
