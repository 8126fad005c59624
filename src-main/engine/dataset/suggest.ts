import { Document, isMap, isNode, isScalar, isSeq, visit } from "yaml";
import { checkName, freeName } from "../../../src-shared/checks/names.ts";
import { shapePattern } from "../../../src-shared/checks/shape-pattern.ts";
import type { Check } from "../../../src-shared/schema/checks.ts";
import type { ColumnProfile } from "../../../src-shared/schema/column-profile.ts";
import type { Report } from "../../../src-shared/schema/report.ts";
import type { Setup } from "../../../src-shared/schema/setup.ts";
import { counted } from "../../../src-shared/wording/numbers.ts";
import { visibleText } from "../../../src-shared/wording/values.ts";
import type { JobOptions } from "../db/job.ts";
import { isWholeNumber } from "../db/types.ts";
import { onEveryRow } from "../table/scope.ts";
import { isIdentifierName } from "../values/column-names.ts";
import { outlineOf } from "../values/likeness.ts";
import type { Dataset } from "./dataset.ts";

/** With fewer rows, a column with no repeat is no sign of a key unless its name says so. */
const FEWEST_FOR_KEY = 1000;
/** A set of values is thought closed when its values average this many rows. */
const ROWS_PER_VALUE = 5;
/** A column with at most this percentage missing is meant to be filled, and may lose twice as much. */
const NEARLY_FILLED = 5;

const COMMENTS: Record<string, string> = {
  key: "It has a value in every row, and none repeats.",
  columns: "The required columns had a value in every row. Remove any that may be left empty.",
  checks:
    "Value sets, ranges, shapes and shares missing are guesses, so they only warn.\n Remove `severity: warn` from those that are rules.",
};

/** Drafts a setup from a profile of every row. Each guess is tried on the data, and dropped unless it passes. */
export async function suggest(
  dataset: Dataset,
  given: Setup,
  job?: JobOptions,
): Promise<{ setup: Setup; yaml: string }> {
  const rules = {
    key: undefined,
    columns: undefined,
    tables: undefined,
    checks: undefined,
    accepted: undefined,
    clean: undefined,
  };
  const reading = onEveryRow({ ...given, ...rules });
  const report = await dataset.run(reading, job);
  const rows = report.run.evaluatedRows;
  const guesses: Check[] = [];
  for (const check of report.columns.flatMap((column) => [
    ...filledGuess(column, rows),
    ...guessesFor(column, rows),
  ]))
    guesses.push({ ...check, name: freeName(check.name, guesses) });
  const { results } = await dataset.check({ ...reading, checks: guesses }, job);

  const malformed = report.findings.find(({ kind }) => kind === "malformed-rows")?.rows;
  const complete = rows === 0 ? [] : report.columns.filter(({ missing }) => missing === 0);
  const key = keyOf(complete, rows);
  const required = complete
    .filter((column) => column !== key)
    .map(({ name }) => [name, { required: true }] as const);
  const setup: Setup = {
    version: 1,
    ...reading,
    key: key && [key.name],
    columns: required.length > 0 ? Object.fromEntries(required) : undefined,
    checks: [
      { name: "enough_rows", type: "row_count", min: Math.ceil(rows / 2) },
      ...results.filter(({ state }) => state === "passed").map(({ config }) => config),
      ...(malformed ? [{ name: "well_formed", type: "well_formed", tolerance: malformed } as const] : []),
    ],
  };
  return { setup, yaml: commented(setup, report) };
}

function keyOf(complete: ColumnProfile[], rows: number): ColumnProfile | undefined {
  const unique = complete.filter(
    (column) =>
      rows > 1 && column.distinct === rows && (column.category === "text" || isWholeNumber(column.type)),
  );
  const hasPhrases = ({ examples }: ColumnProfile): boolean =>
    examples.some((value) => String(value).includes(" "));
  return (
    unique.find(({ name }) => isIdentifierName(name)) ??
    unique.find((column) => rows >= FEWEST_FOR_KEY && !hasPhrases(column))
  );
}

/** A column with a few gaps cannot be required, yet a feed breaks by leaving it empty. */
function filledGuess({ name, missing }: ColumnProfile, rows: number): Check[] {
  if (!missing || missing * 100 > NEARLY_FILLED * rows) return [];
  const tolerance = `${2 * NEARLY_FILLED}%`;
  return [{ name: checkName(name, "filled"), type: "not_null", column: name, tolerance, severity: "warn" }];
}

function guessesFor(profile: ColumnProfile, rows: number): Check[] {
  const { name: column, category, top, distinct, missing, min, max } = profile;
  const on = (word: string): { name: string } => ({ name: checkName(column, word) });
  if (
    category === "number" &&
    typeof min === "number" &&
    typeof max === "number" &&
    !isIdentifierName(column)
  )
    return [{ ...on("range"), type: "range", column, ...generous(min, max), severity: "warn" }];
  if (category !== "text" || !distinct) return [];
  const values = top.map(({ value }) => String(value));
  if (distinct === values.length && distinct * ROWS_PER_VALUE <= rows - (missing ?? 0))
    return [
      { ...on("values"), type: "accepted_values", column, values: values.toSorted(), severity: "warn" },
    ];
  const [shape = "", ...others] = new Set(values.map(outlineOf));
  if (others.length > 0 || !shape.includes("9")) return [];
  return [{ ...on("shape"), type: "pattern", column, pattern: shapePattern(shape), severity: "warn" }];
}

/** The span again on each side, to round numbers, but not across zero. */
function generous(min: number, max: number): { min: number; max: number } {
  const span = max - min || Math.abs(max) || 1;
  const step = 10 ** Math.floor(Math.log10(span));
  const tidy = (steps: number): number => Number((steps * step).toPrecision(15));
  const [low, high] = [tidy(Math.floor((min - span) / step)), tidy(Math.ceil((max + span) / step))];
  return { min: min >= 0 ? Math.max(0, low) : low, max: max < 0 ? Math.min(0, high) : high };
}

function commented(setup: Setup, { source, run }: Report): string {
  const document = new Document(setup, { aliasDuplicateObjects: false });
  document.commentBefore = ` Drafted from ${counted(run.evaluatedRows, "row")} of ${visibleText(source.name)}, on which it passes.\n Keep what must always hold, and remove the rest.`;
  visit(document, {
    Pair(_place, { key, value }, path) {
      const comment = path.length === 2 && isScalar(key) ? COMMENTS[String(key.value)] : undefined;
      if (comment !== undefined && isNode(key))
        Object.assign(key, { commentBefore: ` ${comment}`, spaceBefore: true });
      if (isSeq(value) && value.items.every(isScalar)) value.flow = true;
      if (isMap(value) && path.length > 2) value.flow = true;
    },
  });
  return document.toString({ lineWidth: 0 });
}
