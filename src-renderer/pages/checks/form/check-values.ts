import {
  CHECK_TYPES,
  checkColumns,
  checkName,
  freeName,
  severityOf,
} from "../../../../src-shared/checks/check-types.ts";
import { formatValueList, parseBound } from "../../../../src-shared/checks/value-list.ts";
import { maxAgeSchema, toleranceSchema } from "../../../../src-shared/schema/checks.ts";
import type { Check, CheckSeverity, CheckType, ReadAs } from "../../../../src-shared/schema/checks.ts";
import type { TypedColumn } from "../../../../src-shared/schema/scalar.ts";
import { merged } from "../../../app/setup-changes.ts";
import { wholeNumber, wholeNumberProblem } from "../../setup/whole-number.ts";
import { allowedValues, boundsProblem } from "./rule-values.ts";

/** A check as typed. It has every type's fields, so that changing the type loses nothing. */
export interface CheckValues {
  type: CheckType;
  /** Empty for a name made from the column and the type. */
  name: string;
  severity: CheckSeverity;
  /** A type that takes one column takes the first. */
  columns: string[];
  values: string;
  min: string;
  max: string;
  pattern: string;
  readAs: ReadAs;
  to: string;
  toColumn: string;
  schema: Record<string, string>;
  allowExtra: boolean;
  maxAge: string;
  query: string;
  where: string;
  tolerance: string;
}

/** By field: what is wrong with it, or "" while it only waits to be filled in. */
export type FieldProblems = Partial<Record<keyof CheckValues, string>>;

export function valuesOf(check: Check | undefined, columns: readonly TypedColumn[]): CheckValues {
  const blank: CheckValues = {
    ...{ type: "not_null", severity: "error", readAs: "decimal", allowExtra: false, maxAge: "1d" },
    ...{
      name: "",
      values: "",
      min: "",
      max: "",
      pattern: "",
      to: "",
      toColumn: "",
      where: "",
      tolerance: "",
    },
    columns: [],
    schema: Object.fromEntries(columns.map(({ name, category }) => [name, category])),
    query: "select * from data where ",
  };
  if (check === undefined) return blank;
  const texts = Object.entries(check).filter(([, value]) => ["string", "number"].includes(typeof value));
  return {
    ...blank,
    ...Object.fromEntries(texts.map(([key, value]) => [key, String(value)])),
    severity: severityOf(check),
    columns: check.type === "schema" ? [] : checkColumns(check),
    ...(check.type === "accepted_values" && { values: formatValueList(check.values) }),
    ...(check.type === "schema" && { schema: check.columns, allowExtra: check.allowExtra ?? false }),
  };
}

function toleranceOf({ tolerance }: CheckValues): string | number | undefined {
  return wholeNumber(tolerance, 0) ?? (tolerance.trim() || undefined);
}

/** The check that the form says. It is valid once `problemsOf` finds nothing. */
export function checkOf(form: CheckValues, columns: readonly TypedColumn[], others: readonly Check[]): Check {
  const { type } = form;
  const [column = ""] = form.columns;
  const severity = form.severity === "warn" ? form.severity : undefined;
  const counting = CHECK_TYPES[type].countsRows && {
    where: form.where.trim() || undefined,
    tolerance: toleranceOf(form),
  };
  const own = ownSettings(
    form,
    columns.find(({ name }) => name === column),
  );
  const name = form.name.trim() || freeName(checkName("column" in own ? column : "", type), others);
  return merged<Check>(undefined, { name, ...own, severity, ...counting });
}

type Unnamed<Each> = Each extends Check ? Omit<Each, "name"> : never;

function ownSettings(form: CheckValues, typed: TypedColumn | undefined): Unnamed<Check> {
  const { type, columns, min, max } = form;
  const [column = ""] = columns;
  switch (type) {
    case "not_null":
    case "unique":
      return columns.length === 1 ? { type, column } : { type, columns };
    case "accepted_values":
      return { type, column, values: allowedValues(form.values, typed?.category) };
    case "range":
      return { type, column, min: parseBound(min), max: parseBound(max) };
    case "pattern":
      return { type, column, pattern: form.pattern };
    case "reads_as":
      return { type, column, readAs: form.readAs };
    case "relationships":
      return { type, column, to: form.to, toColumn: form.toColumn };
    case "schema":
      return { type, columns: form.schema, allowExtra: form.allowExtra || undefined };
    case "row_count":
      return { type, min: wholeNumber(min, 0), max: wholeNumber(max, 0) };
    case "freshness":
      return { type, column, maxAge: form.maxAge.trim() };
    case "custom_sql":
      return { type, query: form.query.trim() };
  }
}

export function problemsOf(form: CheckValues, check: Check, others: readonly Check[]): FieldProblems {
  const problems: FieldProblems = {};
  const needs = (field: keyof CheckValues, isFilled: boolean): void => {
    if (!isFilled) problems[field] = "";
  };
  const { type } = check;
  if (others.some(({ name }) => name === check.name)) problems.name = "Another check has this name.";
  if (type !== "row_count" && type !== "custom_sql") needs("columns", checkColumns(check).some(Boolean));
  if (type === "accepted_values") needs("values", "values" in check);
  if (type === "pattern" || type === "custom_sql")
    needs("query", (type === "pattern" ? check.pattern : check.query) !== "");
  if (type === "relationships") needs("to", check.to !== "" && check.toColumn !== "");
  if (type === "range" || type === "row_count") {
    needs("min", (form.min + form.max).trim() !== "");
    const counts = type === "row_count" ? [form.min, form.max].filter((text) => text.trim()) : [];
    const problem = counts.map((text) => wholeNumberProblem(text, 0)).find(Boolean) ?? boundsProblem(check);
    if (problem) problems.min = problem;
  }
  if (type === "freshness" && !maxAgeSchema.safeParse(check.maxAge).success)
    problems.maxAge = "Write a number and s, m, h, d or w, such as 6h.";
  if ("tolerance" in check && !toleranceSchema.safeParse(check.tolerance).success)
    problems.tolerance = "Write a number of rows, or a share such as 2%.";
  return problems;
}
