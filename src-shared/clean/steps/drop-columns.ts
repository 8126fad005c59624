import { defineStep } from "../define-step.ts";
import { COLUMNS } from "../fields.ts";
import { subject } from "../subject.ts";

export const dropColumns = defineStep({
  title: "Drop columns",
  fields: [COLUMNS],
  onColumns: true,
  describe: ({ columns }) => `Drop ${subject(columns)}`,
  effect: ({ columns }) => ({ dropsColumns: columns }),
});
