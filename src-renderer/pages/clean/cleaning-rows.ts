import type { ComponentProps } from "react";
import {
  outcomeSchema,
  type CleaningSelection,
  type Outcome,
} from "../../../src-shared/schema/clean-selection.ts";
import type { CleaningSummary, StepResult } from "../../../src-shared/schema/cleaning.ts";
import type { Finding } from "../../../src-shared/schema/finding.ts";
import type { Report } from "../../../src-shared/schema/report.ts";
import { counted, formatCount } from "../../../src-shared/wording/numbers.ts";
import { rowsMeasured } from "../../../src-shared/wording/report-lines.ts";
import { findingRows, rowsRequest } from "../../grid/counted-rows.ts";
import type { RequestDrawer } from "../../grid/rows-drawer.tsx";

export type DrawerRows = Omit<ComponentProps<typeof RequestDrawer>, "onClose">;

const OUTCOME_WORDS: Record<Outcome, string> = {
  changed: "changed",
  unconverted: "not converted",
  unseen: "not seen before",
  dropped: "left out",
};

export function outcomesOf(result: StepResult | undefined): Outcome[] {
  return outcomeSchema.options.filter((outcome) => result?.[outcome]);
}

export function outcomeWords(result: StepResult, outcome: Outcome): string {
  return `${counted(result[outcome], outcome === "dropped" ? "row" : "cell")} ${OUTCOME_WORDS[outcome]}`;
}

/** The source's rows, as they were, behind a count of a step. */
export function stepRows({ setup, source, rows }: CleaningSummary, selection: CleaningSelection): DrawerRows {
  const { step, outcome, only } = selection;
  return {
    request: { setup, fingerprint: source.fingerprint, selection },
    label: `Step ${step + 1}: ${only ? `${only.before ?? "missing"} ` : ""}${OUTCOME_WORDS[outcome]}`,
    sourceName: source.name,
    severity: undefined,
    headingOf: (total) => `${formatCount(total)} of ${counted(rows.read, "source row")}`,
  };
}

/** All of the cleaned rows, or those of a finding that is left. */
export function cleanedRows(after: Report, finding?: Finding): DrawerRows {
  const all = counted(rowsMeasured(after), "cleaned row");
  return {
    request: rowsRequest(after, finding?.selection ?? { type: "all" }),
    label: finding ? findingRows(finding).label : "After cleaning",
    sourceName: after.source.name,
    severity: finding?.severity,
    headingOf: (total) => (finding ? `${formatCount(total)} of ${all}` : all),
  };
}
