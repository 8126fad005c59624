import { defineStep } from "../define-step.ts";
import { COLUMN } from "../fields.ts";

export const rename = defineStep({
  title: "Rename a column",
  fields: [COLUMN, { kind: "text", key: "to", label: "New name" }],
  onColumns: true,
  describe: ({ column, to }) => `Rename ${column} to ${to}`,
  effect: ({ column, to }) => ({ renames: column, to }),
});
