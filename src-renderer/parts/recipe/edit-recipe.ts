import { activeSteps } from "../../../src-shared/clean/recipe.ts";
import type { StepType } from "../../../src-shared/clean/steps/registry.ts";
import type { Step } from "../../../src-shared/schema/clean-steps.ts";
import type { Fix } from "../../../src-shared/schema/cleaning.ts";
import { differ } from "../../state/staged-setup.ts";

/** A fix names values and columns as the source has them, so it runs before the steps that rewrite those. */
const STAGES: Record<StepType, number> = {
  ...{ set_from: 0, split: 1, missing: 2, replace: 3, repair: 4, trim: 5, case: 6, number: 7, date: 7 },
  ...{ fill: 8, set_aside: 9, drop_duplicates: 9, drop_columns: 10, rename: 10 },
};

export function hasStep(recipe: readonly Step[], step: Step): boolean {
  return recipe.some((each) => !differ(each, step));
}

/** Adds steps that were drawn from the source, each where it still meets what it names. */
export function withFixes(recipe: readonly Step[], steps: readonly Step[]): Step[] {
  const joined = [...recipe];
  for (const step of steps) {
    const later = joined.findIndex(({ type }) => STAGES[type] > STAGES[step.type]);
    if (!hasStep(joined, step)) joined.splice(later < 0 ? joined.length : later, 0, step);
  }
  return joined;
}

type Replace = Extract<Step, { type: "replace" }>;

/** The step that replaces values of this column in every row. */
export function replacing(recipe: readonly Step[], column: string): Replace | undefined {
  return activeSteps({ clean: [...recipe] }).find(
    (step): step is Replace => step.type === "replace" && step.column === column && step.where === undefined,
  );
}

/** A draft knows nothing of the recipe, and must not overrule a choice that was made about the same values. */
export function besideRecipe(recipe: readonly Step[], fix: Fix): Fix {
  const { step, why } = fix;
  const own = step.type === "replace" && replacing(recipe, step.column);
  const decided = new Set(own ? own.values.map(({ from }) => from) : []);
  return own && step.values.some(({ from }) => decided.has(from))
    ? { step, why: `${why} The recipe already replaces some of these values.`, isSafe: false }
    : fix;
}

/** A column's merges share one step. The latest choice wins, and what became one of these spellings follows it. */
export function withMerge(
  recipe: readonly Step[],
  column: string,
  spellings: readonly string[],
  into: string,
): Step[] {
  const earlier = replacing(recipe, column);
  const values = [
    ...(earlier?.values ?? [])
      .filter(({ from }) => from !== into && !spellings.includes(from))
      .map(({ from, to }) => ({ from, to: spellings.includes(to) ? into : to })),
    ...spellings.filter((from) => from !== into).map((from) => ({ from, to: into })),
  ];
  if (!earlier) return withFixes(recipe, [{ type: "replace", column, values }]);
  return recipe.map((step) => (step === earlier ? { ...earlier, values } : step));
}

export function withStepMoved(recipe: readonly Step[], from: number, to: number): Step[] {
  return recipe.toSpliced(from, 1).toSpliced(to, 0, ...recipe.slice(from, from + 1));
}

export function switched({ enabled, ...step }: Step): Step {
  return enabled === false ? step : { ...step, enabled: false };
}

/** The names of the columns once these steps have run. */
export function columnsAfter(names: readonly string[], steps: Step[]): string[] {
  return activeSteps({ clean: steps }).reduce(
    (left, step) =>
      left
        .filter((name) => step.type !== "drop_columns" || !step.columns.includes(name))
        .map((name) => (step.type === "rename" && step.column === name ? step.to : name)),
    [...names],
  );
}
