import { useState, type ReactElement } from "react";
import type { Step } from "../../../src-shared/schema/clean-steps.ts";
import type { AnalysisDialogProps } from "../../parts/page-props.ts";
import { besideRecipe, switched, withStepMoved } from "../../parts/recipe/edit-recipe.ts";
import { OffersDialog } from "../../parts/recipe/offers-dialog.tsx";
import { useWholeRead } from "../../parts/recipe/use-whole-read.ts";
import { call } from "../../state/call.ts";
import type { Analysis } from "../../state/use-analysis.ts";
import { useCommands } from "../../state/use-commands.ts";
import { useNotice } from "../../state/use-window.ts";
import { StepForm } from "./step-form.tsx";

function SuggestDialog({ analysis, onClose }: AnalysisDialogProps): ReactElement {
  const { setup } = analysis;
  const offers = useWholeRead(["suggest", setup], async (options) =>
    (await call("clean.suggest", { setup }, options)).fixes.map((fix) =>
      besideRecipe(setup.clean ?? [], fix),
    ),
  );
  return (
    <OffersDialog
      {...{ analysis, offers, onClose }}
      title="Suggested steps"
      none="No finding has a step that fixes it."
    />
  );
}

/** Declares the commands that change the recipe, and gives the dialog that is open. */
export function useStepActions(
  analysis: Analysis,
  at: number,
  select: (index: number) => void,
): ReactElement | undefined {
  const { clean: recipe = [] } = analysis.setup;
  const [open, setOpen] = useState<"add" | "edit" | "suggest">();
  const notice = useNotice();
  const step = recipe[at];
  const change = (clean: Step[]): void => analysis.change({ clean });

  function movesTo(to: number): (() => void) | undefined {
    if (!step || !recipe[to]) return undefined;
    return () => {
      change(withStepMoved(recipe, at, to));
      select(to);
    };
  }
  function remove(): void {
    change(recipe.toSpliced(at, 1));
    notice(`Removed step ${at + 1}. Undo brings it back.`);
  }

  useCommands({
    addStep: () => setOpen("add"),
    suggestSteps: analysis.job ? undefined : () => setOpen("suggest"),
    editStep: step && (() => setOpen("edit")),
    switchStep: step && (() => change(recipe.with(at, switched(step)))),
    earlierStep: movesTo(at - 1),
    laterStep: movesTo(at + 1),
    removeStep: step && remove,
  });

  const shared = { analysis, onClose: () => setOpen(undefined) };
  if (open === "suggest") return <SuggestDialog {...shared} />;
  const place = open === "edit" ? at : recipe.length;
  return open && <StepForm {...shared} at={place} onSaved={() => select(place)} />;
}
