import type { CleaningSelection, Outcome } from "./clean-selection.ts";
import type { Step } from "./clean-steps.ts";
import type { Setup } from "./setup.ts";
import type { SourceDescription } from "./source.ts";

/** Cells, and for `dropped` rows. A step that is switched off has none. */
export type StepResult = Record<Outcome, number> & { description: string };

/** What a recipe does to a source. */
export interface CleaningSummary {
  source: SourceDescription;
  /** With `source.fingerprint` and a `cleaning` selection, it opens the rows behind a step's count. */
  setup: Setup;
  /** `read` is `kept` + `rejected` + `duplicates`. No step touches the `malformed`, which are among the kept. */
  rows: { read: number; kept: number; rejected: number; duplicates: number; malformed: number };
  /** One for each step of the recipe. */
  steps: StepResult[];
}

/** Cells of one column that a step treats alike. Null is a missing cell. */
export interface Change {
  column: string;
  before: string | null;
  after: string | null;
  cells: number;
  selection: CleaningSelection;
}

export interface ChangeList {
  /** The lines of the whole list. */
  total: number;
  /** The commonest first. */
  changes: Change[];
}

/** A cleaning that was written. Malformed rows that went to the rejects count as rejected, and not as kept. */
export interface CleanedCopy extends CleaningSummary {
  /** Whether the copy is the source's own bytes with the changes put in, or a table that was written anew. */
  keepsLayout: boolean;
  /** Sentences on what the copy does not carry over. */
  notes: string[];
}

/** A step that is offered for a finding. */
export interface Fix {
  step: Step;
  /** A sentence that says what it is for. */
  why: string;
  /** False when it drops rows or columns, or rests on a guess. A draft has those commented out. */
  isSafe: boolean;
}
