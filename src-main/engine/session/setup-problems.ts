import { AssayError } from "../../../src-shared/assay-error.ts";
import type { SetupProblem } from "../../../src-shared/schema/read-plan.ts";
import type { Filter } from "../../../src-shared/schema/sample.ts";
import { isDateBound } from "../../../src-shared/segments/time-filters.ts";
import { timeSource, usesTime } from "../../../src-shared/segments/time-setup.ts";
import { formatCount, listed } from "../../../src-shared/wording/numbers.ts";
import { isInstant, typedColumn } from "../db/types.ts";
import { scalarSql } from "../db/values.ts";
import type { TableColumn } from "../rows/table.ts";
import { intentProblems } from "./intent-problems.ts";
import { activeFilters, filesInScope, filterCondition } from "./scope.ts";
import { problemIf, unknownColumns, type SetupCheck } from "./setup-check.ts";

const CHECKS: ((check: SetupCheck) => SetupProblem[] | Promise<SetupProblem[]>)[] = [
  sampleProblems,
  scopeProblems,
  filterProblems,
  metadataProblems,
  async (check) =>
    usesTime(check.setup) ? (await import("../segments/time-problems.ts")).timeProblems(check) : [],
  intentProblems,
];

/** The settings that would stop a run, each by its field. */
export async function findSetupProblems(check: SetupCheck): Promise<SetupProblem[]> {
  const problems: SetupProblem[] = [];
  for (const find of CHECKS) problems.push(...(await find(check)));
  return problems;
}

async function sampleProblems(check: SetupCheck): Promise<SetupProblem[]> {
  const { method, rows = 1, seed = 0, column, window } = check.setup.sample ?? {};
  const problems = [
    ...problemIf(
      !Number.isSafeInteger(rows) || rows < 1,
      "sample.rows",
      "The sample's size must be a whole number, 1 or more.",
    ),
    ...problemIf(
      !Number.isSafeInteger(seed) || seed < 0,
      "sample.seed",
      "The seed must be a whole number, 0 or more.",
    ),
  ];
  if (method !== "equal-per-value") return problems;
  if (column === undefined)
    return [
      ...problems,
      { field: "sample.column", message: "Choose the column whose values get equal rows." },
    ];
  const type = window && (await check.typed(column))?.type;
  return [
    ...problems,
    ...unknownColumns(check, "sample.column", [column]),
    ...problemIf(
      type !== undefined && !isInstant(type) && timeSource(check.setup, column).format === undefined,
      "sample.window",
      `A window needs dates or times, and "${column}" holds none.`,
    ),
  ];
}

function scopeProblems(check: SetupCheck): SetupProblem[] {
  const { description } = check.source;
  const { columns, files, rows } = check.setup.scope ?? {};
  const names = new Set(description.files.map(({ name }) => name));
  const gone = (files ?? []).filter((name) => !names.has(name));
  const noFile = gone.length === 0 && filesInScope(check.setup, description)?.length === 0;
  const pastEnd = rows !== undefined && check.rowsInScope === 0 && activeFilters(check.setup).length === 0;
  return [
    ...unknownColumns(check, "scope.columns", columns ?? []),
    ...problemIf(columns?.length === 0, "scope.columns", "Choose at least one column."),
    ...problemIf(gone.length > 0, "scope.files", `The source has no file named ${listed(gone)}.`),
    ...problemIf(
      noFile,
      files ? "scope.files" : "scope.partitions",
      "No file is chosen. Choose at least one.",
    ),
    ...problemIf(
      rows !== undefined && rows.from > rows.to,
      "scope.rows",
      "The range of rows ends before it starts.",
    ),
    ...problemIf(
      pastEnd && rows.from <= rows.to,
      "scope.rows",
      `The source ends before row ${formatCount(rows?.from ?? 0)}.`,
    ),
  ];
}

async function filterProblems(check: SetupCheck): Promise<SetupProblem[]> {
  const filters = activeFilters(check.setup);
  const problems: SetupProblem[] = [];
  for (const [index, filter] of filters.entries()) {
    const field = `filters.${index}`;
    const fault = await filterFault(check, filter);
    problems.push(
      ...unknownColumns(check, field, [filter.column]),
      ...problemIf(fault !== null, field, fault ?? ""),
    );
  }
  const matchesNothing = problems.length === 0 && filters.length > 0 && check.rowsInScope === 0;
  return [
    ...problems,
    ...problemIf(matchesNothing, "filters", "No row matches the filter. Loosen it or remove it."),
  ];
}

async function filterFault(check: SetupCheck, filter: Filter): Promise<string | null> {
  const typed = await check.typed(filter.column);
  if (typed === undefined) return null;
  const { min, max } = filter;
  const column = comparesTimes(check, filter, typed)
    ? { ...typed, ...typedColumn(typed.name, "TIMESTAMP") }
    : typed;
  // DuckDB reads the bounds here as it will in the run, on a value of its choosing.
  const attempt = async (each: Filter, value: string): Promise<boolean> =>
    (
      await check.job.one<{ ok: boolean }>(
        `SELECT ${filterCondition(each, column, {}, "value")} AS ok FROM (SELECT ${value} AS value)`,
      )
    ).ok;
  try {
    for (const bound of [filter.is, min, max]) {
      if (bound !== undefined) await check.job.one(`SELECT ${scalarProbe(bound, column)}`);
    }
    const reversed =
      min !== undefined &&
      max !== undefined &&
      !(await attempt({ column: column.name, max }, scalarProbe(min, column)));
    return reversed ? `The filter on "${column.name}" has its minimum above its maximum.` : null;
  } catch (error) {
    if (error instanceof AssayError) throw error;
    const wanted = {
      number: "a number",
      time: "a time such as 2024-01-31 08:00",
      boolean: "true or false",
      text: "text",
      other: "text",
    };
    return `The filter on "${column.name}" needs ${wanted[column.category]}.`;
  }
}

/** Whether a column that is not stored as times is compared as times. Text with a format has no other order. */
function comparesTimes(
  { setup }: SetupCheck,
  { is, min, max }: Filter,
  { name, type, category }: TableColumn,
): boolean {
  const bounds = [min, max].filter((bound) => bound !== undefined);
  if (isInstant(type)) return false;
  if (timeSource(setup, name).format === undefined)
    return category === "text" && is === undefined && bounds.length > 0 && bounds.every(isDateBound);
  return [is, ...bounds].some(isDateBound) || (category === "text" && bounds.length > 0);
}

function scalarProbe(bound: string | number | boolean, column: TableColumn): string {
  return scalarSql(bound, column.category === "number" ? { ...column, type: "DOUBLE" } : column);
}

function metadataProblems({ source, setup }: SetupCheck): SetupProblem[] {
  if (setup.values !== "metadata") return [];
  const narrowed = activeFilters(setup).length > 0 || setup.scope?.rows !== undefined;
  return [
    ...problemIf(
      source.footers === null,
      "values",
      "Only Parquet files have the footers that a metadata-only run reads.",
    ),
    ...problemIf(
      narrowed,
      "values",
      "Footers describe whole files. Read the values, or remove the filter or the range of rows.",
    ),
  ];
}
