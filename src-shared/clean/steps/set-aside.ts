import { defineStep } from "../define-step.ts";

export const setAside = defineStep({
  title: "Set aside failing rows",
  fields: [{ kind: "check", key: "check", label: "Check" }],
  describe: ({ check }) => `Set aside the rows that fail ${check}`,
  effect: ({ check }) => ({ failing: check }),
});
