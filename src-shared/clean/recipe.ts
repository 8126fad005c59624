import type { Step } from "../schema/clean-steps.ts";
import type { Setup } from "../schema/setup.ts";

export function activeSteps({ clean = [] }: Setup): Step[] {
  return clean.filter(({ enabled }) => enabled !== false);
}

/** The setup for the rows that these steps leave: it has no recipe, and reads each column as it is now written. */
export function setupAfter(setup: Setup, steps: readonly Step[] = activeSteps(setup)): Setup {
  const { clean: _recipe, ...rest } = setup;
  if (!setup.read) return rest;
  const read = { ...setup.read };
  const types = new Map(Object.entries(read.types ?? {}));
  for (const step of steps) {
    if (step.type === "drop_columns") for (const column of step.columns) types.delete(column);
    if (step.type === "number" && step.to !== undefined && step.to !== read.decimal) delete read.decimal;
    if (step.type === "rename") {
      const type = types.get(step.column);
      if (types.delete(step.column) && type) types.set(step.to, type);
    }
    for (const column of step.type === "date" ? step.columns : []) {
      const declared = types.get(column);
      if (typeof declared !== "object" || step.type !== "date") continue;
      types.set(column, step.to === undefined ? declared.type : { ...declared, format: step.to });
    }
  }
  return { ...rest, read: read.types ? { ...read, types: Object.fromEntries(types) } : read };
}
