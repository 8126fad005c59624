import { defineStep } from "../define-step.ts";
import { subject } from "../subject.ts";

export const dropDuplicates = defineStep({
  title: "Drop duplicate rows",
  fields: [
    { kind: "columns", key: "key", label: "Key", optional: true, hint: "Every column" },
    { kind: "choice", key: "keep", label: "Keep", options: { first: "First", last: "Last" }, optional: true },
  ],
  describe: ({ key, keep = "first" }) =>
    key ? `Keep the ${keep} row of each ${subject(key)}` : `Drop duplicate rows, and keep the ${keep}`,
  effect: ({ key, keep = "first" }) => ({ repeats: key, keep }),
});
