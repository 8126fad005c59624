import type { StepField, StepSettings } from "./fields.ts";

/** The step cannot convert the value, which stays. */
export const UNCONVERTED = Symbol("unconverted");
/** The step does not know the value, which stays. */
export const UNSEEN = Symbol("unseen");

/** A cell's new text. Empty text is a missing cell, both in what a step is given and in what it gives. */
export type Converted = string | typeof UNCONVERTED | typeof UNSEEN;

/**
 * What a step does to one column. It is worked out once for each distinct value. In SQL, the cell's text is `value`,
 * and that of the column `beside` is `beside`.
 */
export type CellEdit = {
  column: string;
  beside?: string;
  /** A cheap condition that spares the other cells any work. By default, that the cell is not missing. */
  only?: string;
} & (
  | { convert(value: string, beside: string): Converted }
  /** The new text, or null where the value cannot be converted. */
  | { sql: string }
);

export type Effect =
  | { edits: CellEdit[] }
  /** Rows that repeat these columns, or all, are dropped. */
  | { repeats: string[] | undefined; keep: "first" | "last" }
  /** Rows that fail the check of this name go to the rejects. */
  | { failing: string }
  | { dropsColumns: string[] }
  | { renames: string; to: string };

/** What the engine lends to a step, so that it means by a space, a number or a time what findings do. */
export interface StepTools {
  textColumns: string[];
  /** Whether the source stores some cells of a column as numbers, whose text has a decimal point. */
  storesNumbers(column: string): boolean;
  /** SQL conditions on `value`. */
  isAmong(texts: readonly string[]): string;
  isMissingMarker: string;
  isGarbled: string;
  mayBePadded: string;
  /** SQL for `value` without the white space at its ends. */
  trimmed: string;
  /** SQL for `value` as a time in the format `to`, or in ISO 8601. Null unless the formats agree on which time it is. */
  timeText(formats: readonly string[], to: string | undefined): string;
  /** A number in plain digits with a point, and one name for all the spellings of its unit. */
  amount(text: string, decimal: "." | ","): { number: string; unit: string | null } | null;
  unitName(spelling: string): string;
  /** Null where letters were lost. */
  repaired(text: string): string | null;
  lastWord(text: string): { rest: string; word: string } | null;
}

export interface StepDefinition<Settings, Fields = readonly StepField[]> {
  title: string;
  fields: Fields;
  /** Set when it acts on whole columns, and so takes no `where`. */
  onColumns?: true;
  /** What this step does, as a command with no full stop. It quotes no cell. */
  describe(step: Settings): string;
  effect(step: Settings, tools: StepTools): Effect;
}

/** Declares a type of step. */
export function defineStep<const Fields extends readonly StepField[]>(
  definition: StepDefinition<StepSettings<Fields>, Fields>,
): typeof definition {
  return definition;
}

/** One edit for each of the columns, which by default are all those of text. */
export function inEach(
  columns: string[] | undefined,
  tools: StepTools,
  edit: Pick<CellEdit, "only"> & ({ sql: string } | { convert(value: string): Converted }),
): Effect {
  return { edits: [...new Set(columns ?? tools.textColumns)].map((column) => ({ column, ...edit })) };
}
