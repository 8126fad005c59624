import type { ReactElement } from "react";
import type { Finding } from "../../../src-shared/schema/finding.ts";
import type { Setup } from "../../../src-shared/schema/setup.ts";
import { visibleText } from "../../../src-shared/wording/values.ts";
import { findingRows } from "../../grid/counted-rows.ts";
import { call, type CallOptions } from "../../state/call.ts";
import type { AnalysisDialogProps } from "../page-props.ts";
import { withFixes } from "./edit-recipe.ts";
import { OffersDialog, type Offer } from "./offers-dialog.tsx";
import { useWholeRead } from "./use-whole-read.ts";

const MOST_LINES = 1000;

async function previewFixes(given: Setup, finding: Finding, options: CallOptions): Promise<Offer[]> {
  const fixes = await call("clean.fixes", { setup: given, finding }, options);
  if (fixes.length === 0) return [];
  const clean = withFixes(
    given.clean ?? [],
    fixes.map(({ step }) => step),
  );
  const setup = { ...given, clean };
  const { steps } = await call("clean.summary", { setup }, options);
  const offers: Offer[] = [];
  for (const fix of fixes) {
    const step = clean.indexOf(fix.step);
    const result = steps[step];
    const lines = { setup, step, outcome: "changed", offset: 0, limit: MOST_LINES } as const;
    // Dropping a column changes no cell, and so has nothing to count.
    const isCounted = result && fix.step.type !== "drop_columns";
    offers.push(
      isCounted ? { ...fix, preview: { result, list: await call("clean.changes", lines, options) } } : fix,
    );
  }
  return offers;
}

export function FixDialog({
  analysis,
  finding,
  onClose,
}: AnalysisDialogProps & { finding: Finding }): ReactElement {
  const { setup } = analysis;
  const offers = useWholeRead(["fix", setup, finding.id], (options) => previewFixes(setup, finding, options));
  return (
    <OffersDialog
      {...{ analysis, offers, onClose }}
      title={`Fix · ${visibleText(findingRows(finding).label)}`}
      none="The rows show no right value that is likely. Add a step of your own on Clean, or send the fix list to whoever owns the data."
    />
  );
}
